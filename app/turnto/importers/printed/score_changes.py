"""Finding the sentences that plainly change a score, Meals or gold."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from turnto.book.base import MAX_FIGURE
from turnto.book.model import Option
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import sentences
from turnto.importers.printed.ocr import ocr_pattern
from turnto.importers.printed.phrases import filled, folded, one_of, unaccented
from turnto.words import counted

MAX_MEALS = 20
MAX_OPTIONS = 12


class _Change(NamedTuple):
    verb: str
    what: str
    step: Step
    start: int
    end: int


class ChangeFinder:
    def __init__(self, rules: RuleSet, language: Language) -> None:
        self._rules, self._language = rules, language
        self._words = words = language.changes
        self._verb = re.compile(
            rf"\b(?=\w){one_of(lose=words.lose, gain=words.gain, spend=words.spend, get=words.get)}\b"
        )
        self._patterns = {score: "|".join(map(ocr_pattern, language.names_of(rules, score))) for score in rules.scores}
        self._patterns |= {"gold": f"{words.gold}|{re.escape(unaccented(rules.gold_name))}", "meals": words.meals}
        thing, amount = rf"(?P<thing>{'|'.join(self._patterns.values())})\b", f"(?P<amount>{language.amount})"
        self._forms = [
            re.compile(f"{words.joiner}? {filled(form, thing=thing, amount=amount)}", re.I) for form in words.forms
        ]

    def find(self, paragraph: str, offered: Sequence[Step] = ()) -> Iterator[Option]:
        """`offered` are the gains that the player has in another way."""
        for sentence in sentences(unaccented(paragraph)):
            changes = [change for change in self._changes(sentence) if change.step not in offered]
            if not changes or re.search(rf"\b{self._words.for_one_fight}\b", sentence, re.I):
                continue
            start = 0
            for index, (last, change) in enumerate(pairwise(changes), 1):
                if re.search(rf"\b{self._words.alternative}\b", sentence[last.end : change.start + 5], re.I):
                    yield _option(changes[start:index])
                    start = index
            yield _option(changes[start:])

    def _changes(self, sentence: str) -> Iterator[_Change]:
        for verb in self._verb.finditer(folded(sentence)):
            if re.search(f"{self._words.not_the_heros}$", sentence[max(0, verb.start() - 12) : verb.end()], re.I):
                continue
            place = verb.end()
            while match := next(filter(None, (form.match(sentence, place) for form in self._forms)), None):
                place = match.end()
                is_anothers = re.match(rf" {self._words.not_after}\b", sentence[place : place + 30], re.I)
                if not is_anothers and not re.search(rf"\b{self._words.no_amount}$", match[0], re.I):
                    yield from self._change(str(verb.lastgroup), match)

    def _change(self, verb: str, match: re.Match[str]) -> Iterator[_Change]:
        thing = next(key for key, pattern in self._patterns.items() if re.fullmatch(pattern, match["thing"], re.I))
        is_score, gains = thing in self._rules.scores, verb in ("gain", "get")
        if is_score and verb in ("spend", "get"):
            return
        name = self._rules.name_of(thing) if is_score else self._rules.gold_name
        if not match.groupdict().get("amount"):
            if is_score and gains:
                yield _Change("restore", name, Step(restore=(thing,)), *match.span())
            return
        amount = self._language.number_of(match["amount"])
        if thing == "meals" and 0 < amount <= MAX_MEALS:
            meals = ("Meal",) * amount
            step = Step(give=meals) if gains else Step(lose=meals)
            yield _Change("gain" if gains else "lose", counted(amount, "Meal"), step, *match.span())
        elif thing != "meals" and 0 < amount <= MAX_FIGURE:
            step = Step(change={thing: amount if gains else -amount})
            yield _Change(
                "gain" if gains else "pay" if verb == "spend" else "lose", f"{amount} {name}", step, *match.span()
            )


def _option(changes: list[_Change]) -> Option:
    changes = changes[:MAX_OPTIONS]
    parts = [
        change.what if index and change.verb == changes[index - 1].verb else f"{change.verb} {change.what}"
        for index, change in enumerate(changes)
    ]
    text = " and ".join(parts)
    return Option(text=text[0].upper() + text[1:], do=tuple(change.step for change in changes), once=True)
