"""Finding tests of Fate, Luck or Skill, and the links that are their two outcomes."""

import re
from collections import Counter
from collections.abc import Sequence

from turnto.book.model import Option
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.importers.printed.foes import names_of
from turnto.importers.printed.links import Link
from turnto.importers.printed.ocr import lowered, ocr_pattern

_IF_YOU = (
    r"\b(?:[il]f|should) (?:you|it|this|the (?:test|roll|result))?(?: ?(?:are|[’']re|were|is|was|have been|prove))? ?"
)
_GOOD = r"(?:[l1i]ucky|succe|pass|fortunate|skill?ful)"
_OUTCOME = re.compile(
    rf"(?P<bad>{_IF_YOU}(?:un-?{_GOOD}|fail|(?:do |does )?n[o’']t {_GOOD}|don[’']t {_GOOD})"
    r"|\b(?:unlucky\?|on a fail)|(?<!equal to or )(?<!same as or )\b(?:(?:greater|higher|more) than (?!or)|exceeds\b)"
    r"|\b(?:is|score|roll|throw) (?:greater|higher|more)(?= ?,| turn| then)"
    r"|\b(?:fate|fortune|luck) (?:is against|is not with|deserts))"
    rf"|(?P<good>{_IF_YOU}{_GOOD}|\b(?:less|lower)(?: than)?,? or (?:equal|the same)|\b(?:lucky\?|on a success)"
    r"|\b(?:equal to|equals|same as|the same),? or (?:less|lower|under|below)"
    r"|\b(?:fate|fortune|luck) (?:is with|smiles|holds|favou?rs))"
    rf"|(?P<other>\b(?:otherwise|or else)\b|{_IF_YOU}(?:do |does |do)?n[o’']t ?[,.])",
    re.I,
)
_FURTHER_CONDITION = re.compile(r"\b(?:if|unless|may|either)\b|\?", re.I)


class ScoreTestFinder:
    def __init__(self, rules: RuleSet) -> None:
        self._tests = [
            (score, name, self._pattern(name, plain_roll=rule.test_dice == 2 and not rule.test_cost))
            for score, rule in rules.scores.items()
            for name in names_of(rules, score)
            if rule.test_dice
        ]

    def find(self, text: str, links: Sequence[Link]) -> tuple[list[Option], dict[int, bool]]:
        """The options that take the tests, and for each section that is an outcome, whether it is the lucky one."""
        lower = lowered(text)
        found = sorted(
            (match.start(), match.end(), score, name)
            for score, name, pattern in self._tests
            for match in pattern.finditer(lower)
        )
        if not found:
            return [], {}
        once = len(found) == 1 and not re.search(
            r"\b(?:twice|times|again|each|every)\b", _sentence_at(text, found[0][0])
        )
        names = {score: name for _, _, score, name in found}
        options = [Option(text=f"Test your {name}", do=(Step(test=score),), once=once) for score, name in names.items()]
        return options, _outcomes(text, found[0][1], links) if once else {}

    @staticmethod
    def _pattern(name: str, *, plain_roll: bool) -> re.Pattern[str]:
        score = ocr_pattern(name)
        worded = rf"{ocr_pattern('test')}(?:ing)? (?:(?:for|of|against) )?(?:{ocr_pattern('your')} )?{score}\b"
        named = rf"(?:make|take) a {score} (?:test|roll|check)"
        rolled = (
            rf"(?:roll|throw) (?:two|2) dice(?=[.,]? (?:and )?(?:if|compare) [^.]{{0,80}}your (?:current )?{score}\b)"
        )
        forms = [worded, named, rolled] if plain_roll else [worded, named]
        return re.compile(rf"\b(?:{'|'.join(forms)})")


def _sentence_at(text: str, place: int) -> str:
    return text[max(0, place - 100) : place].rpartition(".")[2] + text[place : place + 100].partition(".")[0]


def _outcomes(text: str, test_end: int, links: Sequence[Link]) -> dict[int, bool]:
    """For each section that a test leads to, whether it is the lucky one. Empty unless each result has one link."""
    later = [link for link in links if link.start >= test_end]
    outcomes: list[tuple[int, bool]] = []
    start, at_a_distance = test_end, False
    for link in later:
        trailing = _OUTCOME.match(text, link.end + 1) if text[link.end : link.end + 4] == " if " else None
        said = [trailing] if trailing else list(_OUTCOME.finditer(text, start, link.start + 12))
        if len(said) == 1 and not _FURTHER_CONDITION.search(text, said[0].end(), link.start):
            opposite = bool(said[0]["other"] and outcomes and not outcomes[-1][1])
            outcomes.append((link.to, bool(said[0]["good"]) or opposite))
            at_a_distance |= "." in text[said[0].end() : link.start]
        elif said:
            return {}
        start = trailing.end() if trailing else link.end
    if at_a_distance and len(later) > 2:
        return {}
    uses = Counter(link.to for link in links)
    plain = sorted(lucky for _, lucky in outcomes) == [False, True] and all(uses[to] == 1 for to, _ in outcomes)
    return dict(outcomes) if plain else {}
