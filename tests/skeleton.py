"""Books with no text, only the links and foes that a rule file expects: as Project Aon's XML, or as a printed copy."""

from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import pytest

from tests.cli.shell import turnto
from turnto.book import printed_rules, series

REFEREED = [volume for volume in series.volumes() if series.rule_file_path(volume.id)]
_SEQUELS = {volume.sequel for volume in REFEREED}
# A winner needs a book to go on to, even where it has no rule file.
PLAYED = [volume for volume in series.volumes() if volume in REFEREED or volume.id in _SEQUELS]
PRINTED = sorted(path.stem for path in printed_rules.BUNDLED.glob("*.toml"))


def section_xml(number, links=(), foes=()):
    combats = "".join(
        f'<combat><enemy>Foe {place}</enemy><enemy-attribute class="combatskill">{skill}</enemy-attribute>'
        f'<enemy-attribute class="endurance">{health}</enemy-attribute></combat>'
        for place, (skill, health) in enumerate(foes, 1)
    )
    choices = "".join(f'<choice idref="sect{target}">Turn to {target}.</choice>' for target in links)
    return f'<section id="sect{number}"><data><p>Section {number}.</p>{combats}{choices}</data></section>'


def skeleton_xml(volume):
    """A book with no rule file has only a start and an end."""
    if rule_file := series.rule_file(volume.id):
        sections = [section_xml(number, shape.links, shape.foes) for number, shape in rule_file.expects.items()]
    else:
        sections = [section_xml(1, links=[2]), section_xml(2)]
    return f"<gamebook><meta><title>{escape(volume.title)}</title></meta>{''.join(sections)}</gamebook>"


def printed_rule_file(book):
    return printed_rules.load_rule_file(printed_rules.BUNDLED / f"{book}.toml")


def skeleton_text(rule_file):
    paragraphs = [rule_file.title]
    for number, shape in rule_file.expects.items():
        foes = [f"FOE Dexterity {skill} Strength {health}" for skill, health in shape.foes]
        paragraphs += [str(number), "Nothing is told.", *foes, *(f"Turn to {target}." for target in shape.links)]
    return "\n\n".join(paragraphs)


def add_printed_skeleton(book):
    """Adds it to the present library, under the id of its rule file."""
    rule_file = printed_rule_file(book)
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"{book}.txt"
        path.write_text(skeleton_text(rule_file), encoding="utf-8")
        result = turnto("add", path, "--rules", rule_file.rules)
    assert result.status == 0, result.err


def write_skeletons(folder):
    """Writes each under the name that Project Aon gives it."""
    for volume in PLAYED:
        (folder / f"{volume.code}.xml").write_text(skeleton_xml(volume), encoding="utf-8")
    return folder


def home_with(folder, home):
    """Adds the folder's books, skeletons or real, and the printed books' skeletons to the library in `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TURNTO_HOME", str(home))
        result = turnto("add", *(folder / f"{volume.code}.xml" for volume in PLAYED))
        for book in PRINTED:
            add_printed_skeleton(book)
    assert result.status == 0, result.err
    return home
