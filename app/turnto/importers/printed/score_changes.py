"""Finding the sentences that plainly change a score, Meals or gold."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from turnto.book.base import MAX_FIGURE
from turnto.book.model import Option
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.importers.printed.foes import names_of
from turnto.importers.printed.links import sentences
from turnto.importers.printed.ocr import AMOUNT, lowered, number_of, ocr_pattern
from turnto.words import counted

MAX_MEALS = 20
MAX_OPTIONS = 12
_LOSE = r"[l1]os(?:e|ing|t)|loss of|deduct(?:ing)?|subtract|reduce|decrease|lower|cross off|remove|costs? you|suffer"
_GAIN = r"(?:re)?gain(?:ing)?|add(?:ing)?|restor(?:e|es|ing)|recover|increase|raise|heals?"
_SPEND = r"pay(?: him| her| them)?|spend|hand over"
_GET = r"find|take|receive|collect|pocket|win|gives you|hands you|are given|contain(?:s|ing)"
_VERB = re.compile(rf"\b(?:(?P<lose>{_LOSE})|(?P<gain>{_GAIN})|(?P<spend>{_SPEND})|(?P<get>{_GET}))\b")
_NOT_THE_HEROS = re.compile(
    r"(?:\bnot|n[’']t|\bnever|\bwithout) \w+$|\b(?:he|she|it|they)(?: will| must)? (?:los[et]|(?:re)?gain|recover)$",
    re.I,
)
_FOR_ONE_FIGHT = re.compile(r"\b(?:duration|(?:for|during) (?:this|the) (?:fight|combat|battle))\b", re.I)
_GOLD = r"gold(?: (?:pieces?|coins?|crowns?))?(?! (?:ring|key|chain|bar|cup|statue))|pieces? of gold|crowns|gps?"
_MEALS = r"meals?|(?:portions? of )?provisions?|rations?"


class _Change(NamedTuple):
    verb: str
    what: str
    step: Step
    start: int
    end: int


class ChangeFinder:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._patterns = {score: "|".join(map(ocr_pattern, names_of(rules, score))) for score in rules.scores}
        self._patterns |= {"gold": f"{_GOLD}|{re.escape(rules.gold_name)}", "meals": _MEALS}
        thing = rf"(?P<thing>{'|'.join(self._patterns.values())})\b"
        joiner = r"(?:,? (?:and|or)|,)?"
        self._amount_first = re.compile(
            rf"{joiner} (?:(?:a further|an additional|an extra|another|up to|either|the|back) )?"
            rf"(?P<amount>{AMOUNT}) "
            r"(?:(?:more|extra|further|additional) )?(?:points? )?(?:(?:of|from|to|off) )?(?:your )?(?:current )?"
            rf"{thing}(?: points?| score)?",
            re.I,
        )
        self._amount_last = re.compile(
            rf"{joiner} (?:your )?(?:current )?{thing}(?: score| points| total)? "
            rf"(?:by (?P<amount>{AMOUNT})(?: points?)?"
            r"|(?:back )?to (?:its|their|your|the) (?:initial|original|starting|full|maximum))",
            re.I,
        )

    def find(self, paragraph: str) -> Iterator[Option]:
        for sentence in sentences(paragraph):
            changes = list(self._changes(sentence))
            if not changes or _FOR_ONE_FIGHT.search(sentence):
                continue
            start = 0
            for index, (last, change) in enumerate(pairwise(changes), 1):
                if re.search(r"\b(?:or|if|otherwise)\b", sentence[last.end : change.start + 5], re.I):
                    yield _option(changes[start:index])
                    start = index
            yield _option(changes[start:])

    def _changes(self, sentence: str) -> Iterator[_Change]:
        for verb in _VERB.finditer(lowered(sentence)):
            if _NOT_THE_HEROS.search(sentence[max(0, verb.start() - 12) : verb.end()]):
                continue
            place = verb.end()
            while match := self._amount_first.match(sentence, place) or self._amount_last.match(sentence, place):
                place = match.end()
                if not re.match(r" (?:from|to) (?:its|his|her|their)\b", sentence[place : place + 12]):
                    yield from self._change(str(verb.lastgroup), match)

    def _change(self, verb: str, match: re.Match[str]) -> Iterator[_Change]:
        thing = next(key for key, pattern in self._patterns.items() if re.fullmatch(pattern, match["thing"], re.I))
        is_score, gains = thing in self._rules.scores, verb in ("gain", "get")
        if is_score and verb in ("spend", "get"):
            return
        name = self._rules.name_of(thing) if is_score else self._rules.gold_name
        if not match["amount"]:
            if is_score and gains:
                yield _Change("restore", name, Step(restore=(thing,)), *match.span())
            return
        amount = number_of(match["amount"])
        if thing == "meals" and 0 < amount <= MAX_MEALS:
            meals = ("Meal",) * amount
            step = Step(give=meals) if gains else Step(lose=meals)
            yield _Change("gain" if gains else "lose", counted(amount, "Meal"), step, *match.span())
        elif thing != "meals" and 0 < amount <= MAX_FIGURE:
            if match["amount"].lower() == "a" and match["thing"].lower() == "gold":
                return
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
