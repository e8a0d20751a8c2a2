"""Telling foes from others whose scores are printed: a companion, the hero, or the figures of an example."""

import re
from collections.abc import Sequence

from turnto.importers.printed.foes import PrintedFoe
from turnto.importers.printed.language import Language, folded

_NEAR = 220
_CLAUSE = r"[^.!?;]{0,45}?"


class AllyFinder:
    def __init__(self, language: Language) -> None:
        self._words = words = language.allies
        self._friendly = re.compile(rf"\b(?:{words.friends}|{words.joins}|{words.theirs})\b")
        self._no_foe = re.compile(rf"\b{words.no_foe}\b")
        self._theirs = re.compile(rf"\b(?:{words.theirs}|{words.joins})\b")
        self._hostile = re.compile(rf"\b(?:{words.attacks}|{words.fight})\b")
        self._won = re.compile(rf"\b{words.won}\b")

    def parted(self, figures: Sequence[PrintedFoe], text: str) -> tuple[list[PrintedFoe], list[PrintedFoe]]:
        """The foes, and the others. In doubt it is a foe."""
        low = folded(text) if figures else ""
        if not (self._friendly.search(low) or self._no_foe.search(low)):
            return list(figures), []
        if not (self._hostile.search(low) or self._won.search(low)):
            if self._theirs.search(low) or all(self._is_named_a_friend(one, low) for one in figures):
                return [], list(figures)
        foes, others, done = list[PrintedFoe](), list[PrintedFoe](), 0
        for figure in figures:
            scores = re.compile(rf"\b(?:{figure.skill}\b\D{{1,40}}{figure.health}|{figure.health}\b\D{{1,40}}{figure.skill})\b")
            match = scores.search(low, done)
            is_other = match and self._is_no_foe(figure, low, low[max(done, match.start() - _NEAR) : match.start()])
            (others if is_other else foes).append(figure)
            done = match.end() if match else done
        # Someone must be there to be beaten.
        if not foes and self._won.search(low, done) and self._hostile.search(low) and not self._no_foe.search(low):
            foes.append(others.pop())
        return foes, others

    def _is_no_foe(self, figure: PrintedFoe, low: str, before: str) -> bool:
        last_threat = max((match.end() for match in self._hostile.finditer(before)), default=0)
        if self._no_foe.search(before[-_NEAR // 2 :]) and self._no_foe.search(before, max(0, last_threat - 60)):
            return True
        if self._is_named_a_foe(figure, low):
            return False
        if self._is_named_a_friend(figure, low):
            return True
        is_introduced = re.search(rf"\b{self._words.theirs}\b", before[last_threat:])
        return bool(is_introduced and re.search(rf"\b(?:{self._words.friends}|{self._words.joins})\b", before[last_threat:]))

    def _is_named_a_friend(self, figure: PrintedFoe, low: str) -> bool:
        name, words = _name_pattern(figure), self._words
        beside = rf"{words.friends},? (?:\w+ )?{name}|{name},? \(?{words.friends}"
        return bool(
            re.search(rf"\b(?:{beside}|{name}\b{_CLAUSE}\b{words.joins})\b", low)
            or re.search(rf"\b{words.friends}\b", folded(figure.name))
        )

    def _is_named_a_foe(self, figure: PrintedFoe, low: str) -> bool:
        name, words = _name_pattern(figure), self._words
        return bool(re.search(rf"\b(?:{name}\b[^.!?;0-9]{{0,25}}?\b{words.attacks}|{words.fight} (?:\w+[ ']){{0,2}}{name})\b", low))


def _name_pattern(figure: PrintedFoe) -> str:
    words = [word for word in re.findall(r"[^\W\d]{3,}", folded(figure.name))]
    return f"(?:{'|'.join(dict.fromkeys(words[-1:] + [word for word in words[:1] if len(word) > 3]))})s?" if words else "(?!)"


def ally_tip(others: Sequence[PrintedFoe]) -> str:
    """How to fight one who was taken for no foe. Empty if there is none."""
    if not others:
        return ""
    name, skill, health = others[0]
    return f"Some scores here seem not to be a foe's. If they are, add it by hand: `enemy {skill or 0} {health} {name}`."
