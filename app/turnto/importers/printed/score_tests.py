"""Finding tests of Fate, Luck or Skill, and the links that are their two outcomes."""

import re
from collections import Counter
from collections.abc import Sequence

from turnto.book.model import Option
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import Link
from turnto.importers.printed.ocr import ocr_pattern
from turnto.importers.printed.phrases import filled, folded


class ScoreTestFinder:
    def __init__(self, rules: RuleSet, language: Language) -> None:
        self._rules, self._language = rules, language
        self._tests = [
            (score, name, self._pattern(name, plain_roll=rule.test_dice == 2 and not rule.test_cost))
            for score, rule in rules.scores.items()
            for name in language.names_of(rules, score)
            if rule.test_dice
        ]
        self._names = {name: re.compile(ocr_pattern(name)) for _, name, _ in self._tests}

    def find(self, text: str, links: Sequence[Link]) -> tuple[list[Option], dict[int, bool]]:
        """The options that take the tests, and for each section that is an outcome, whether it is the lucky one."""
        text = folded(text)
        found = sorted(
            (match.start(), match.end(), score, name)
            for score, name, pattern in self._tests
            # Looking for the name alone is far quicker, and rules out most sections.
            if self._names[name].search(text)
            for match in pattern.finditer(text)
        )
        if not found:
            return [], {}
        repeated = re.search(rf"\b{self._language.tests.repeated}\b", _sentence_at(text, found[0][0]))
        once = len(found) == 1 and not repeated
        names = {score: self._on_the_chart(score, name) for _, _, score, name in found}
        options = [Option(text=f"Test your {name}", do=(Step(test=score),), once=once) for score, name in names.items()]
        return options, _outcomes(text, found[0][1], links, self._language) if once else {}

    def _on_the_chart(self, score: str, name: str) -> str:
        return name if name in self._rules.scores[score].aliases else self._rules.name_of(score)

    def _pattern(self, name: str, *, plain_roll: bool) -> re.Pattern[str]:
        words = self._language.tests
        forms = f"{words.asked}|{words.rolled}" if plain_roll else words.asked
        return re.compile(filled(rf"\b(?:{forms})", score=rf"{ocr_pattern(name)}\b"))


def _sentence_at(text: str, place: int) -> str:
    return text[max(0, place - 100) : place].rpartition(".")[2] + text[place : place + 100].partition(".")[0]


def _outcomes(text: str, test_end: int, links: Sequence[Link], language: Language) -> dict[int, bool]:
    """For each section that a test leads to, whether it is the lucky one. Empty unless each result has one link."""
    words = language.tests
    either = rf"(?P<bad>{words.bad})|(?P<good>{words.good})|(?P<other>{words.otherwise})"
    outcome = re.compile(filled(rf"\b(?:{either})", if_you=words.if_you))
    condition, trailing_if = re.compile(rf"\b{words.condition}\b|\?"), re.compile(f" {language.links.if_} ")
    later = [link for link in links if link.start >= test_end]
    outcomes: list[tuple[int, bool]] = []
    start, at_a_distance = test_end, False
    for link in later:
        trailing = outcome.match(text, link.end + 1) if trailing_if.match(text, link.end) else None
        said = [trailing] if trailing else list(outcome.finditer(text, start, link.start + 12))
        if len(said) == 1 and not condition.search(text, said[0].end(), link.start):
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
