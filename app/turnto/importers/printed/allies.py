"""Telling foes from others whose scores are printed: a companion, the hero, or the figures of an example."""

import re
from collections.abc import Sequence

from turnto.importers.printed.foes import PrintedFoe
from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import NEVER, folded

_NEAR = 220
_FEW_WORDS = r"(?:,? [\w']+){0,4}?,? "


class AllyFinder:
    def __init__(self, language: Language) -> None:
        self._words = words = language.allies
        self._friendly = re.compile(rf"\b(?:{words.friends}|{words.joins})\b")
        self._joins, self._theirs = re.compile(rf"\b{words.joins}\b"), re.compile(rf"\b{words.theirs}\b")
        self._no_foe, self._won = re.compile(rf"\b{words.no_foe}\b"), re.compile(rf"\b{words.won}\b")
        self._hostile = re.compile(rf"\b(?:{words.attacks}|{words.fight})(?!\w)")

    def parted(self, figures: Sequence[PrintedFoe], text: str) -> tuple[list[PrintedFoe], list[PrintedFoe]]:
        """The foes, and the others. In doubt it is a foe."""
        if not figures:
            return [], []
        low = folded(text)
        if not any(sign.search(low) for sign in (self._friendly, self._theirs, self._no_foe)):
            return list(figures), []
        foes, others, done = list[PrintedFoe](), list[PrintedFoe](), 0
        for figure in figures:
            _, skill, health = figure
            match = re.compile(rf"\b(?:{skill}\b\D{{1,40}}{health}|{health}\b\D{{1,40}}{skill})\b").search(low, done)
            is_other = match and self._is_no_foe(figure, low, low[max(done, match.start() - _NEAR) : match.start()])
            (others if is_other else foes).append(figure)
            done = match.end() if match else done
        # Someone must be there to be beaten.
        if not foes and self._won.search(low) and not (self._no_foe.search(low) or self._theirs.search(low)):
            foes.append(others.pop())
        return foes, others

    def _is_no_foe(self, figure: PrintedFoe, low: str, before: str) -> bool:
        """`before` is the words that lead up to its scores."""
        since_threat = max((match.end() for match in self._hostile.finditer(before)), default=0)
        if self._no_foe.search(before, max(0, len(before) - _NEAR // 2, since_threat - 60)):
            return True
        if self._is_named_a_foe(figure, low):
            return False
        if self._is_named_a_friend(figure, low):
            return True
        is_peaceful = not (self._hostile.search(low) or self._won.search(low))
        if self._theirs.search(before, since_threat):
            return is_peaceful or bool(self._friendly.search(before, since_threat))
        # With no name of its own, it is whoever the story has just brought in.
        is_nameless = folded(figure.name) not in before[-len(figure.name) - 30 :]
        return is_nameless and bool(
            self._joins.search(low) if is_peaceful else self._joins.search(before, since_threat)
        )

    def _is_named_a_friend(self, figure: PrintedFoe, low: str) -> bool:
        before = rf"\b(?:{self._words.friends},? (?:\w+ )?|{self._words.engages} (?:\w+[ ']){{0,2}})$"
        after = rf"(?:,? \(?{self._words.friends}|{_FEW_WORDS}{self._words.joins})\b"
        return _is_named(figure, low, before, after) or bool(self._friendly.search(folded(figure.name)))

    def _is_named_a_foe(self, figure: PrintedFoe, low: str) -> bool:
        before, after = rf"\b{self._words.fight} (?:\w+[ ']){{0,2}}$", f"{_FEW_WORDS}{self._words.attacks}"
        return _is_named(figure, low, before, after)


def _is_named(figure: PrintedFoe, low: str, before: str, after: str) -> bool:
    """Whether its name follows the one pattern or precedes the other. Without the name, each is compiled only once."""
    return any(
        re.search(before, low[max(0, name.start() - _NEAR) : name.start()]) or re.compile(after).match(low, name.end())
        for name in re.finditer(rf"\b{_name_pattern(figure)}\b", low)
    )


def _name_pattern(figure: PrintedFoe) -> str:
    """The first or the last word of its name."""
    words = re.findall(r"[^\W\d]{3,}", folded(figure.name))
    first = [word for word in words[:1] if len(word) > 3]
    return f"(?:{'|'.join([*words[-1:], *first])})s?" if words else NEVER


def ally_tip(others: Sequence[PrintedFoe]) -> str:
    """How to fight one who was taken for no foe. Empty if there is none."""
    if not others:
        return ""
    name, skill, health = others[0]
    return f"Some scores here seem not to be a foe's. To fight it after all: `enemy {skill or 0} {health} {name}`."
