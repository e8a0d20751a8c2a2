"""Lone Wolf books with no text: Project Aon's XML with only the links and foes that a rule file expects."""

from xml.sax.saxutils import escape

import pytest

from tests.cli.shell import turnto
from turnto.book import series

REFEREED = [volume for volume in series.volumes() if series.rule_file_path(volume.id)]
_SEQUELS = {volume.sequel for volume in REFEREED}
# A winner needs a book to go on to, even where it has no rule file.
PLAYED = [volume for volume in series.volumes() if volume in REFEREED or volume.id in _SEQUELS]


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


def write_skeletons(folder):
    """Writes each under the name that Project Aon gives it."""
    for volume in PLAYED:
        (folder / f"{volume.code}.xml").write_text(skeleton_xml(volume), encoding="utf-8")
    return folder


def home_with(folder, home):
    """Adds the folder's books, skeletons or real, to the library in `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TURNTO_HOME", str(home))
        result = turnto("add", *(folder / f"{volume.code}.xml" for volume in PLAYED))
    assert result.status == 0, result.err
    return home
