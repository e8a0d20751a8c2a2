"""Finding foes and their scores, on lines of their own, in the prose or in a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from turnto.book.base import MAX_FIGURE, MAX_FOES
from turnto.book.ruleset import RuleSet
from turnto.book.script import Encounter, Foe
from turnto.importers.printed.lines import ends_sentence
from turnto.importers.printed.ocr import NUMERAL, first_numeral, number_of, ocr_pattern
from turnto.words import listed

_SKILLS = (
    "combat skill",
    "skill",
    "dexterity",
    "attack",
    "combat",
    "prowess",
    "agility",
    "expertise",
    "sk",
    "cs",
    "dex",
)
_HEALTHS = ("stamina", "endurance", "health", "hit points", "life points", "life", "vitality", "hp", "st", "ep", "end")
_EITHER = ("strength", "str", "resistance", "target")
_EQUALS = r"(?: points| score| \([^()]{1,30}\))?(?: of)?[ :=.–—-]{0,4}"
# A name may end in "Strength", with a dash before its scores.
_BLANK = r"(?<!strength )(?:[-–—?*]{1,3}|n/a|special|varies|variable|\(?see (?:below|above|text)\)?)(?![0-9a-z])"
_LIST_NUMBER = re.compile(r"^[0-9]{1,2}[.):]{1,2} ")
_NAME_REACH, _LABEL_REACH = 160, 100
_ROW_NAME = r"(?P<name>(?:Mrs?\.|Dr\.|St\.)?[^\n.!?]{1,60}?\.{0,30})"
_ROW_START = rf" ?{_ROW_NAME}[ :]+(?P<first>{NUMERAL}|{_BLANK})[ ,/]+(?P<second>{NUMERAL})"
_ROW = re.compile(rf"{_ROW_START}(?! [0-9]+\b)")
_ROW_OF_THREE = re.compile(rf"{_ROW_START}(?: [0-9]+\b)?")
_ONLY_SCORES = re.compile(r" ?(?P<first>[0-9]{0,2}) (?P<second>[0-9]{1,2})")
_CAPITALS = re.compile(
    r"(?:\b(?:First|Second|Third|Fourth|Fifth|Sixth|[1-9](?:st|nd|rd|th)) )?"
    r"\b[A-Z][A-Z'’-]{1,24}\b(?: [A-Z][A-Z'’-]{0,24}\b){0,5}(?: #?[0-9]\b| \([^()]{1,30}\))?"
)
_SUBJECT_AT_END = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|[Ee]ach|of) ((?:[A-Z][\w'’-]{1,24} ?){1,4}|[a-z]{3,20} (?=has|have))"
    r"(?:, each)?(?: ?(?:has|have|with|is)(?: an?)?)?$"
)
_NAME_START = re.compile(r"(?<!\bMr)(?<!\bDr)(?<!\bSt)(?<!\bNo)[.!?:;][\"'’”)]{0,2} (?![0-9(])")
_PROSE = re.compile(r"\b(?:[Yy]ou|[Yy]our|has|have|is|are|it|It|must|[Ff]ight|an?|his|her|its|their)\b")
_HEROS_OWN = re.compile(r"\b(?:your|you (?:now )?(?:have|are|start|begin)(?: now)?(?: with)?(?: an?)?)(?: \w+)?$", re.I)
_IN_TURN = re.compile(r"\b(?:one (?:at a time|by one|after (?:the |an)other)|in turn|separately|individually)", re.I)
_TOGETHER = re.compile(
    r"\b(?:fight|attack|battle|face|take|come|them|both|all)\w{0,3}\b[^.!?]{0,60}?"
    r"\b(?:together|at once|at the same time|simultaneously)|\bh[oe]ld(?:ing)? off\b",
    re.I,
)


class PrintedFoe(NamedTuple):
    name: str
    skill: int | None
    """None where the book prints a dash or the like, and leaves the figure to its prose."""
    health: int


class FoeFinder:
    """Finds foes by the usual names of their two scores, and by those of a rule set if it is given one."""

    def __init__(self, rules: RuleSet | None = None) -> None:
        skills = [*_SKILLS, *(names_of(rules, rules.skill) if rules else ())]
        healths = [*_HEALTHS, *(names_of(rules, rules.health) if rules else ())]
        self._skill = re.compile(_any_of(skills), re.I)
        self._health = re.compile(_any_of(healths), re.I)
        label = _any_of([*skills, *healths, *_EITHER])
        self._label = re.compile(rf"\b{label}(?![a-z])", re.I)
        self._scores = re.compile(
            rf"\b(?P<one>{label}){_EQUALS}(?P<first>{NUMERAL}|{_BLANK})[ ,;/|.–—-]{{0,4}}(?:and (?:an? )?)?"
            rf"(?:[a-z]{{3,12}}:? [0-9]{{1,2}},? )??(?P<other>{label}){_EQUALS}(?P<second>{NUMERAL})",
            re.I,
        )
        self._header = re.compile(rf"\b(?P<one>{label}):?[ /|]{{1,3}}(?P<other>{label})\b:?(?= |$)", re.I)

    def find(self, paragraphs: Sequence[str]) -> list[PrintedFoe]:
        return list(islice(self._foes(paragraphs), MAX_FOES))

    def ends_foe_line(self, text: str) -> bool:
        """Whether the text ends on a foe's scores, a table's header or a table's row."""
        tail = text[-70:].rstrip(".")
        if tail[-1:].isdigit() and re.search(r"[^0-9,] [0-9]{1,2} [0-9]{1,2}$", tail):
            return True
        if not self._label.search(tail[-20:]):
            return False
        return any(match.end() == len(tail) for match in (*self._scores.finditer(tail), *self._header.finditer(tail)))

    def spans(self, behind: str, text: str) -> bool:
        """Whether a foe's scores start in the one line and end in the other."""
        tail = behind[-45:]
        if tail.endswith(".") or not self._label.search(f"{tail[-25:]} {text[:12]}"):
            return False
        return any(match.start() < len(tail) < match.end() for match in self._scores.finditer(f"{tail} {text[:40]}"))

    def is_label(self, line: str) -> bool:
        return bool(self._label.fullmatch(line))

    def opens_foe_line(self, text: str) -> bool:
        """Whether the text starts with a name and then its scores, or with a table's header."""
        head = text[:110]
        match = self._scores.search(head) or self._header.match(head)
        return bool(
            match
            and not _PROSE.search(head, 0, match.start())
            and not _NAME_START.search(head[: match.start()].rstrip(" :."))
        )

    def _foes(self, paragraphs: Sequence[str]) -> Iterator[PrintedFoe]:
        header: re.Match[str] | None = None
        for index, paragraph in enumerate(paragraphs):
            earlier, done = paragraphs[max(0, index - 3) : index], 0
            labelled = self._label.search(paragraph, max(0, first_numeral(paragraph) - _LABEL_REACH))
            for match in self._scores.finditer(paragraph, labelled.start()) if labelled else ():
                before = paragraph[max(done, match.start() - _NAME_REACH) : match.start()]
                yield from self._foe(self._name(before, earlier), match, match)
                header, done = None, match.end()
            if labelled and not done and (found := self._header.search(paragraph, labelled.start())):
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
        pattern = _ROW_OF_THREE if third_column else _ROW
        if bare := _ONLY_SCORES.fullmatch(paragraph, start):
            # The name is beside the header, or on a line of its own above or below it.
            beside = header.string[: header.start()][-_NAME_REACH:]
            yield from self._foe(self._name(beside, [text for text in earlier if text != header.string]), header, bare)
        while (row := pattern.match(paragraph, start)) and not _PROSE.search(row["name"]):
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
        before = before.rstrip(" :(,[.…=–—-").lstrip(" ),;.•*–-").removeprefix("and ")
        clause = _NAME_START.split(before)[-1].strip()
        if numbered := _LIST_NUMBER.match(clause):
            clause = clause[numbered.end() :]
        if _HEROS_OWN.search(clause):
            return ""
        if not clause and earlier and len(earlier[-1]) <= 50 and not ends_sentence(earlier[-1].rstrip(":")):
            clause = _LIST_NUMBER.sub("", earlier[-1].rstrip(":"))
        if clause and len(clause) <= 90 and not _PROSE.search(clause) and not self._header.search(clause):
            return clause
        if subject := _SUBJECT_AT_END.search(clause):
            return subject[1][0].upper() + subject[1][1:].strip()
        names = _CAPITALS.findall(" ".join([*(text[-600:] for text in earlier), before]))
        return next((name for name in reversed(names) if not self._label.match(name) and name != "LUCK"), "Foe")


def encounter(found: Sequence[PrintedFoe], text: str, rules: RuleSet) -> Encounter | None:
    """The fight with those of the foes that have both scores."""
    foes = [Foe(name=name, skill=skill, health=health) for name, skill, health in found if skill is not None]
    # A results table has losses for the hero and one foe only.
    together = len(foes) > 1 and not rules.table and _TOGETHER.search(text) and not _IN_TURN.search(text)
    return Encounter(foes=tuple(foes), together=bool(together)) if foes else None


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


def names_of(rules: RuleSet, score: str) -> list[str]:
    return [rules.name_of(score), *rules.scores[score].aliases]


def _any_of(names: Sequence[str]) -> str:
    distinct = sorted({name.lower() for name in names}, key=lambda name: (-len(name), name))
    return f"(?:{'|'.join(ocr_pattern(name) if len(name) > 4 else re.escape(name) for name in distinct)})"
