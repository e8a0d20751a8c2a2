"""Making a section from its paragraphs: its choices, its fight and its options."""

from collections.abc import Sequence
from itertools import islice

from turnto.book import prose
from turnto.book.base import MAX_SECTION_NUMBER, MAX_SECTIONS
from turnto.book.loading import load_rules
from turnto.book.model import Book, Choice, Section
from turnto.book.ruleset import RuleSet
from turnto.book.script import Condition, Step
from turnto.errors import Refused
from turnto.importers.printed.allies import AllyFinder, ally_tip
from turnto.importers.printed.endings import EndingFinder
from turnto.importers.printed.foes import FoeFinder, encounter, missing_skill_notice
from turnto.importers.printed.hidden_links import HOW_TO_GO_ON, HiddenLinkFinder
from turnto.importers.printed.kit import beyond_kit
from turnto.importers.printed.language import Language
from turnto.importers.printed.link_habits import link_style_in
from turnto.importers.printed.links import MAX_CHOICE_LENGTH, Link, LinkStyle, choices_in
from turnto.importers.printed.needs import NeedFinder
from turnto.importers.printed.offers import OfferFinder, as_changes, offer_step
from turnto.importers.printed.score_changes import MAX_OPTIONS, ChangeFinder
from turnto.importers.printed.score_tests import ScoreTestFinder
from turnto.importers.printed.things import Thing
from turnto.importers.printed.throw_conditions import Gate
from turnto.importers.printed.throws import ThrowFinder


class SectionMaker:
    def __init__(
        self, rules: RuleSet, link_style: LinkStyle, language: Language, offers: OfferFinder | None = None
    ) -> None:
        self._offers, self._allies = offers or OfferFinder(rules, link_style, language), AllyFinder(language)
        self._rules, self._link_style, self._language = rules, link_style, language
        self._foes = FoeFinder(language, rules)
        self._score_tests, self._changes = ScoreTestFinder(rules, language), ChangeFinder(rules, language)
        self._throws = ThrowFinder(rules, language, self._changes)
        self._needs, self._endings = NeedFinder(rules, language), EndingFinder(language)
        self._hidden_links = HiddenLinkFinder(language)

    def make(
        self,
        text: str,
        paragraphs: Sequence[str],
        page: int | None,
        *,
        is_last: bool = False,
        kit: Sequence[Thing] = (),
    ) -> Section:
        """Makes one section. `text` is in the book's markup, and `paragraphs` are the same as plain words.

        `kit` is what the hero starts with, if this section may be the one that lists it.
        """
        words_for, links = self._choices(paragraphs)
        tests, outcomes = self._score_tests.find(" ".join(paragraphs), links)
        things = beyond_kit(self._offers.find(paragraphs), kit)
        had = as_changes([*things, *kit])
        changes = islice((option for words in paragraphs for option in self._changes.find(words, had)), MAX_OPTIONS)
        foes, others = self._allies.parted(self._foes.find(paragraphs), " ".join(paragraphs))
        fight = encounter(foes, " ".join(paragraphs), self._rules, self._language)
        lines = "\n".join(paragraphs)
        throws = self._throws.find(lines, links, tests, outcomes.keys(), has_fight=fight is not None)
        gates = throws.gates | {to: Gate(Condition(lucky=lucky), "") for to, lucky in outcomes.items()}
        hints = self._needs.find(lines, links)
        choices = [
            Choice(to=to, text=words, if_=gate.condition, reason=gate.reason)
            if (gate := gates.get(to))
            else Choice(to=to, text=words, hint=hints.get(to, ""))
            for to, words in words_for.items()
        ]
        hides_link = self._hidden_links.is_in(lines)
        has_way_on = choices or foes or tests or throws.options or hides_link
        notices = [missing_skill_notice(foes, self._rules), HOW_TO_GO_ON if hides_link else ""]
        section = Section(
            text=text,
            page=page,
            do=(Step(fight=fight),) if fight else (),
            options=(*throws.options, *throws.without_applied(changes)),
            ending=None if has_way_on else self._endings.find(lines, is_last=is_last),
            choices=tuple(choices),
            notice=" ".join(filter(None, notices)),
            tip=ally_tip(others),
        )
        return self._with_offers(section, paragraphs, things) if things else section

    def _with_offers(self, section: Section, paragraphs: Sequence[str], things: Sequence[Thing]) -> Section:
        """What is told of after a foe's scores lies there once the fight is won."""
        early = things
        if section.foes:
            fight = next((place for place, words in enumerate(paragraphs) if self._foes.find([words])), 0)
            before = {thing.name for thing in self._offers.find(paragraphs[:fight])}
            early = [thing for thing in things if thing.name in before]
        late = [thing for thing in things if thing not in early]
        return section.model_copy(update={"do": (*offer_step(early), *section.do, *offer_step(late))})

    def _choices(self, paragraphs: Sequence[str]) -> tuple[dict[int, str], list[Link]]:
        """The words for each section that is linked to, and every link with its place in the whole text."""
        words_for: dict[int, str] = {}
        links, offset, lead = [], 0, ""
        for paragraph in paragraphs:
            choices = choices_in(paragraph, self._link_style)
            for link, words in choices:
                stands_alone = link.start <= 1 and len(paragraph) - link.end <= 2
                words_for.setdefault(link.to, f"{lead} {words}".lstrip() if stands_alone else words)
                links.append(Link(link.to, link.start + offset, link.end + offset))
            offset += len(paragraph) + 1
            lead = (
                paragraph if not choices and paragraph.endswith("?") and len(paragraph) < MAX_CHOICE_LENGTH // 2 else ""
            )
        return words_for, links


def split_section(book: Book, number: int, paragraph: int, new_number: int, rules: RuleSet | None = None) -> Book:
    """The book with the lost section `new_number` cut out of section `number`, from that paragraph on.

    `rules` is needed where the book names a rule set file that only its own folder has.
    """
    if number not in book.sections:
        raise Refused(f"There is no section {number}.")
    if new_number in book.sections:
        raise Refused(f"The book already has a section {new_number}.")
    if not 0 <= new_number <= MAX_SECTION_NUMBER or len(book.sections) >= MAX_SECTIONS:
        raise Refused(f"The book cannot have a section {new_number}.")
    whole = book.sections[number]
    parts = whole.text.split("\n\n")
    if not 0 < paragraph < len(parts):
        raise Refused(f"Section {number} cannot be split there: each half needs a paragraph.")
    link_style = link_style_in(
        {key: [prose.plain(part) for part in one.text.split("\n\n")] for key, one in book.sections.items()}
    )
    maker = SectionMaker(rules or load_rules(book.rules), link_style, link_style.language)
    first, second = (
        maker.make("\n\n".join(half), [prose.plain(part) for part in half], whole.page)
        for half in (parts[:paragraph], parts[paragraph:])
    )
    own_notice = "" if whole.notice == second.notice else whole.notice
    kept = {"footnotes": whole.footnotes, "pictures": whole.pictures, "notice": first.notice or own_notice}
    halves = {
        number: first.model_copy(update=kept),
        new_number: second.model_copy(update={"ending": whole.ending or second.ending}),
    }
    return book.model_copy(update={"sections": dict(sorted({**book.sections, **halves}.items()))})
