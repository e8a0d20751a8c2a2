"""Real gamebooks, read from the folder in TURNTO_PRINTED. docs/printed-books.md says where each is from."""

import os
from pathlib import Path

import pytest

from turnto.importers.printed import import_printed

# For each file, its number of sections, and for a sample of them the links and the foes' scores (model-labelled).
KEYS = {
    "DRAGON.pdf": (
        100,
        {
            7: ([15, 55, 73, 82], []),
            22: ([7, 11], [(10, 8)]),
            32: ([5], []),
            44: ([40], []),
            57: ([40], []),
            69: ([5, 8, 32], []),
            82: ([7, 12, 42, 60, 96], []),
            95: ([17, 43], [(9, 6)]),
        },
    ),
    "FromTheShadows.v2.pdf": (
        400,
        {
            27: ([288], []),
            52: ([87], [(9, 4)]),
            126: ([238], []),
            152: ([293], [(9, 10)]),
            227: ([123, 314], []),
            260: ([188, 275], [(8, 3)]),
            325: ([222], [(9, 9)]),
            357: ([174], [(8, 10)]),
        },
    ),
    "向火独行(Alone Against the Flames).pdf": (
        270,
        {
            17: ([30, 37], []),
            51: ([63], []),
            85: ([91, 97], []),
            119: ([132, 139], []),
            152: ([211, 216], []),
            186: ([79], []),
            220: ([], []),
            253: ([160], []),
        },
    ),
    "WAND.txt": (
        195,
        {
            13: ([84], [(8, 8)]),
            30: ([79], [(9, 10)]),
            64: ([7, 88], []),
            86: ([121], [(6, 7)]),
            114: ([93, 194], []),
            126: ([108], [(8, 9), (8, 9)]),
            164: ([187], [(7, 7), (8, 7)]),
            188: ([140], []),
        },
    ),
    "presenceofahero.html": (
        50,
        {
            4: ([19, 29, 39], []),
            7: ([33], [(5, 2)]),
            15: ([3, 25], []),
            22: ([18, 46], []),
            29: ([8, 43], []),
            37: ([10, 49], [(4, 5)]),
            41: ([2], []),
            46: ([16], [(8, 10)]),
        },
    ),
    "draft-3.md": (
        1000,
        {
            63: ([48, 62, 64, 81], []),
            127: ([107, 126, 128, 145], [(12, 12)]),
            313: ([312, 314], []),
            380: ([367, 379, 381, 395], [(10, 18)]),
            563: ([543, 562, 564], []),
            629: ([612, 628, 630, 650], [(8, 6)]),
            813: ([796, 812, 814, 828], []),
            880: ([869, 879], [(12, 12)]),
        },
    ),
    "DRAGON.DOCX": (
        100,
        {
            7: ([15, 55, 73, 82], []),
            22: ([7, 11], [(10, 8)]),
            32: ([5], []),
            44: ([40], []),
            57: ([40], []),
            69: ([5, 8, 32], []),
            82: ([7, 12, 42, 60, 96], []),
            95: ([17, 43], [(9, 6)]),
        },
    ),
    "BEAST.txt": (
        41,
        {
            4: ([7, 37], []),
            6: ([35], [(7, 6)]),
            11: ([5, 18, 27, 36], []),
            12: ([20], []),
            16: ([35], [(5, 5), (5, 4)]),
            20: ([3, 10, 38], [(12, 15)]),
            26: ([20], []),
            34: ([], []),
        },
    ),
    "04-Faro-d'Argento.pdf": (
        40,
        {
            1: ([23, 32], []),
            6: ([26, 33, 34], []),
            9: ([24, 28], []),
            11: ([5], [(4, 6)]),
            13: ([], []),
            21: ([12], [(5, 10)]),
            25: ([8, 17], []),
            33: ([20], [(6, 12)]),
        },
    ),
    "09-Canto-elfico.pdf": (
        70,
        {
            3: ([27], []),
            7: ([54, 63], []),
            15: ([20], []),
            27: ([34, 44], []),
            41: ([64], []),
            50: ([8, 43], []),
            54: ([39], []),
            58: ([10], []),
        },
    ),
}


@pytest.mark.parametrize("name", KEYS)
def test_sections_links_and_foes(name):
    folder = os.environ.get("TURNTO_PRINTED")
    if not folder or not (path := Path(folder).expanduser() / name).exists():
        pytest.skip(f"TURNTO_PRINTED names no folder with {name}")
    count, samples = KEYS[name]

    sections = import_printed(path).book.sections

    assert len(sections) == count
    assert {
        number: (sorted(sections[number].links), [(foe.skill, foe.health) for foe in sections[number].foes])
        for number in samples
    } == samples
