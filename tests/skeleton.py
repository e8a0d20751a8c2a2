"""Lone Wolf books with no text: Project Aon's XML with only the links and foes that a rule file expects."""

from xml.sax.saxutils import escape

from turnto.book import series


def skeleton_xml(volume):
    sections = []
    for number, expected in series.rule_file(volume.id).expects.items():
        foes = "".join(
            f'<combat><enemy>Foe {place}</enemy><enemy-attribute class="combatskill">{skill}</enemy-attribute>'
            f'<enemy-attribute class="endurance">{health}</enemy-attribute></combat>'
            for place, (skill, health) in enumerate(expected.foes, 1)
        )
        choices = "".join(f'<choice idref="sect{target}">Turn to {target}.</choice>' for target in expected.links)
        sections.append(f'<section id="sect{number}"><data><p>Section {number}.</p>{foes}{choices}</data></section>')
    return f"<gamebook><meta><title>{escape(volume.title)}</title></meta>{''.join(sections)}</gamebook>"


def write_skeletons(folder):
    """Writes one for each book that has a rule file, under the name that Project Aon gives it."""
    for volume in series.volumes():
        if series.rule_file_path(volume.id):
            (folder / f"{volume.code}.xml").write_text(skeleton_xml(volume), encoding="utf-8")
    return folder
