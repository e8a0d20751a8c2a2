"""Finding foes and their scores, on lines of their own, in the prose or in a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from turnto.book.base import MAX_FIGURE, MAX_FOES
from turnto.book.ruleset import RuleSet
from turnto.book.script import Encounter, Foe
from turnto.importers.printed.language import Language
from turnto.importers.printed.lines import ends_sentence
from turnto.importers.printed.ocr import NUMERAL, first_numeral, lowered, number_of, ocr_pattern
from turnto.importers.printed.phrases import NEVER, folded, unaccented
from turnto.words import listed

_LIST_NUMBER = re.compile(r"^[0-9]{1,2}[.):]{1,2} ")
# As `turnto export` prints a foe, in any language. Whatever stands between is its name.
_LABELLED_NAME = re.compile(r"Foe: (.+) — ")
_NAME_REACH, _LABEL_REACH = 160, 100
_ROW_NAME = r"(?P<name>(?:Mrs?\.|Dr\.|St\.)?[^\n.!?]{1,60}?\.{0,30})"
# A scanner may miss the space between a row's two figures.
_FUSED_SCORES = re.compile(r"(?<=[A-Z] )(1[0-2]|[4-9](?=[12][0-9]))([1-9][0-9]?)(?=$| [A-Z])")
_ONLY_SCORES = re.compile(r" ?(?P<first>[0-9]{0,2}) (?P<second>[0-9]{1,2})")
_CAPITALS = r"\b[A-ZÀ-ÝŒ][A-ZÀ-ÝŒ'’-]{1,24}\b(?: [A-ZÀ-ÝŒ][A-ZÀ-ÝŒ'’-]{0,24}\b){0,5}(?: #?[0-9]\b| \([^()]{1,30}\))?"
_NAME_START = re.compile(r"(?<!\bMr)(?<!\bDr)(?<!\bSt)(?<!\bNo)[.!?:;][\"'’”)]{0,2} (?![0-9(])")


class PrintedFoe(NamedTuple):
    name: str
    skill: int | None
    """None where the book prints a dash or the like, and leaves the figure to its prose."""
    health: int


class FoeFinder:
    """Finds foes by a language's names for their two scores, and by those of a rule set if it is given one.

    Its patterns are matched against unaccented text.
    """

    def __init__(self, language: Language, rules: RuleSet | None = None) -> None:
        self._words = words = language.foes
        skills = [*words.skill, *(language.names_of(rules, rules.skill) if rules else ())]
        healths = [*words.health, *(language.names_of(rules, rules.health) if rules else ())]
        self._skill = re.compile(_any_of(skills), re.I)
        self._health = re.compile(_any_of(healths), re.I)
        self._lucks = {folded(name) for name in ("luck", *language.score_names.get("luck", ()))}
        label = _any_of([*skills, *healths, *words.either])
        equals = rf"'?(?: {words.after_score}| \([^()]{{1,30}}\)){{0,2}}[ :=.–—-]{{0,4}}"
        # A name may end in "Strength", with a dash before its scores.
        not_a_name = "".join(rf"(?<!{re.escape(folded(name))} )" for name in words.either[:1])
        blank = rf"{not_a_name}(?:[-–—?*]{{1,3}}|{words.blank})(?![0-9a-z])"
        # It is searched for in lower case, which is far quicker than ignoring case.
        self._label = re.compile(rf"\b{label}(?![a-z])")
        self._scores = re.compile(
            rf"\b(?P<one>{label}){equals}(?P<first>{NUMERAL}|{blank})[ ,;/|.–—-]{{0,4}}(?:{words.and_} )?"
            rf"(?:[a-z]{{3,12}}:? [0-9]{{1,2}},? )??(?P<other>{label}){equals}(?P<second>{NUMERAL})",
            re.I,
        )
        self._header = re.compile(rf"\b(?P<one>{label})'?:?[ /|]{{1,3}}(?P<other>{label})\b:?(?= |$)", re.I)
        self._row = rf" ?{_ROW_NAME}[ :]+(?P<first>{NUMERAL}|{blank})[ ,/]+(?P<second>{NUMERAL})"
        self._prose = re.compile(rf"\b{words.prose}\b")

    def find(self, paragraphs: Sequence[str]) -> list[PrintedFoe]:
        return list(islice(self._foes(paragraphs), MAX_FOES))

    def ends_foe_line(self, text: str) -> bool:
        """Whether the text ends on a foe's scores, a table's header or a table's row."""
        tail = unaccented(text[-70:]).rstrip(".")
        if tail[-1:].isdigit() and re.search(r"[^0-9,] [0-9]{1,2} [0-9]{1,2}$", tail):
            return True
        if not self._label.search(lowered(tail[-20:])):
            return False
        return any(match.end() == len(tail) for match in (*self._scores.finditer(tail), *self._header.finditer(tail)))

    def spans(self, behind: str, text: str) -> bool:
        """Whether a foe's scores start in the one line and end in the other."""
        tail, text = unaccented(behind[-45:]), unaccented(text[:40])
        if tail.endswith(".") or not self._label.search(lowered(f"{tail[-25:]} {text[:12]}")):
            return False
        return any(match.start() < len(tail) < match.end() for match in self._scores.finditer(f"{tail} {text}"))

    def is_label(self, line: str) -> bool:
        return bool(self._label.fullmatch(folded(line)))

    def opens_foe_line(self, text: str) -> bool:
        """Whether the text starts with a name and then its scores, or with a table's header."""
        head = unaccented(text[:110])
        match = self._scores.search(head) or self._header.match(head)
        return bool(
            match
            and not self._prose.search(head, 0, match.start())
            and not _NAME_START.search(head[: match.start()].rstrip(" :."))
        )

    def _foes(self, paragraphs: Sequence[str]) -> Iterator[PrintedFoe]:
        header: re.Match[str] | None = None
        for index, paragraph in enumerate(paragraphs):
            earlier, done = paragraphs[max(0, index - 3) : index], 0
            plain = unaccented(paragraph)
            labelled = self._label.search(folded(paragraph), max(0, first_numeral(paragraph) - _LABEL_REACH))
            for match in self._scores.finditer(plain, labelled.start()) if labelled else ():
                before = paragraph[max(done, match.start() - _NAME_REACH) : match.start()]
                yield from self._foe(self._name(before, earlier), match, match)
                header, done = None, match.end()
            if labelled and not done and (found := self._header.search(plain, labelled.start())):
                header, done = found, found.end()
            if header:
                rows = list(self._table_rows(header, paragraph, done, earlier))
                yield from rows
                if not rows and not done and (ends_sentence(paragraph) or len(paragraph) > 40):
                    header = None

    def _table_rows(
        self, header: re.Match[str], paragraph: str, start: int, earlier: Sequence[str]
    ) -> Iterator[PrintedFoe]:
        third_column = re.fullmatch(r" [A-Za-z]+", header.string[header.end() :][:20])
        pattern = re.compile(self._row + (r"(?: [0-9]+\b)?" if third_column else r"(?! [0-9]+\b)"))
        if bare := _ONLY_SCORES.fullmatch(paragraph, start):
            # The name is beside the header, or on a line of its own above or below it.
            beside = header.string[: header.start()][-_NAME_REACH:]
            yield from self._foe(
                self._name(beside, [text for text in earlier if unaccented(text) != header.string]), header, bare
            )
        paragraph = paragraph[:start] + _FUSED_SCORES.sub(r"\1 \2", paragraph[start:])
        while (row := pattern.match(paragraph, start)) and not self._is_prose(row["name"]):
            yield from self._foe(row["name"].strip(" :.-–"), header, row)
            start = row.end()

    def _foe(self, name: str, labels: re.Match[str], figures: re.Match[str]) -> Iterator[PrintedFoe]:
        one, other = labels["one"], labels["other"]
        swapped = not self._skill.fullmatch(one) and (self._skill.fullmatch(other) or self._health.fullmatch(one))
        if not name or one.lower() == other.lower():
            return
        skill, health = (figures["second"], figures["first"]) if swapped else (figures["first"], figures["second"])
        if 1 <= (health_figure := _figure(health) or 0) <= MAX_FIGURE and (_figure(skill) or 0) <= MAX_FIGURE:
            yield PrintedFoe(name, _figure(skill), health_figure)

    def _name(self, before: str, earlier: Sequence[str]) -> str:
        """The name for the scores that follow `before`. Empty if they are the hero's own."""
        if labelled := _LABELLED_NAME.fullmatch(before):
            return labelled[1]
        before = before.rstrip(" :(,[.…=–—-").lstrip(" ),;.•*–-")
        before = re.sub(rf"^{self._words.and_} ", "", before)
        clause = _NAME_START.split(before)[-1].strip()
        if numbered := _LIST_NUMBER.match(clause):
            clause = clause[numbered.end() :]
        if re.search(rf"\b{self._words.heros_own}(?: \w+)?$", unaccented(clause), re.I):
            return ""
        if not clause and earlier and len(earlier[-1]) <= 50 and not ends_sentence(earlier[-1].rstrip(":")):
            clause = _LIST_NUMBER.sub("", earlier[-1].rstrip(":"))
        if clause and len(clause) <= 90 and not self._is_prose(clause) and not self._header.search(unaccented(clause)):
            return clause
        words = self._words
        subject = rf"\b{words.article} ?((?:[A-Z][\w'-]{{1,24}} ?){{1,4}}|(?<=[ '])[a-z]{{3,20}} (?={words.has}))"
        if found := re.search(rf"{subject}(?:,? ?{words.has})?$", unaccented(clause)):
            name = clause[slice(*found.span(1))]
            return name[0].upper() + name[1:].strip()
        names = re.findall(
            rf"(?:\b{words.ordinal} )?{_CAPITALS}", " ".join([*(text[-600:] for text in earlier), before])
        )
        return next((name for name in reversed(names) if not self._is_score(name)), "Foe")

    def _is_prose(self, text: str) -> bool:
        return bool(self._prose.search(unaccented(text)))

    def _is_score(self, name: str) -> bool:
        return bool(self._label.match(folded(name))) or folded(name) in self._lucks


def encounter(found: Sequence[PrintedFoe], text: str, rules: RuleSet, language: Language) -> Encounter | None:
    """The fight with those of the foes that have both scores."""
    foes = [Foe(name=name, skill=skill, health=health) for name, skill, health in found if skill is not None]
    # A results table has losses for the hero and one foe only.
    together = len(foes) > 1 and not rules.table and _come_together(folded(text), language)
    return Encounter(foes=tuple(foes), together=bool(together)) if foes else None


def _come_together(text: str, language: Language) -> bool:
    words = language.foes
    return bool(re.search(rf"\b{words.together}", text) and not re.search(rf"\b{words.in_turn}", text))


def missing_skill_notice(found: Sequence[PrintedFoe], rules: RuleSet) -> str:
    """A notice on how to add by hand the foes that have no printed skill. Empty if there are none."""
    if not (open_ended := [foe for foe in found if foe.skill is None]):
        return ""
    name, _, health = open_ended[0]
    return (
        f"No {rules.name_of(rules.skill)} is printed for {listed([foe.name for foe in open_ended])}. "
        f"Work it out from the text, then add the foe by hand, as with `enemy N {health} {name}`."
    )


def _figure(printed: str) -> int | None:
    """The number, or None for a dash or the like."""
    return number_of(printed) if re.fullmatch(NUMERAL, printed) else None


def _any_of(names: Sequence[str]) -> str:
    distinct = sorted(set(map(folded, names)), key=lambda name: (-len(name), name))
    return f"(?:{'|'.join(ocr_pattern(name) if len(name) > 4 else re.escape(name) for name in distinct) or NEVER})"
