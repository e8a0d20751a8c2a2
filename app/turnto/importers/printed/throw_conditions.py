"""The condition on which a throw opens a choice, and the words for it."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from turnto.book.script import Condition
from turnto.importers.printed.throw_outcomes import Kind
from turnto.words import listed

# A name of its own, as any later roll in the section changes `roll`.
THROW, DOUBLE, AGAINST = "throw", "double", "against"
_AGAINST_A_SCORE = {
    (-1,): ("below", "under"),
    (-1, 0): ("at_most", "at or under"),
    (0,): ("equal", "equal to"),
    (0, 1): ("at_least", "at or over"),
    (1,): ("above", "over"),
}


class Gate(NamedTuple):
    condition: Condition
    reason: str


def gate(kind: Kind, cases: Collection[int], possible: Sequence[int], rival: str) -> Gate:
    """The gate that those cases open. `rival` is what a throw against a score is compared with, in words."""
    if kind == "double":
        return Gate(Condition(equal={DOUBLE: min(cases)}), "Needs a double." if 1 in cases else "Not with a double.")
    if kind == "score":
        if sorted(cases) == [-1, 1]:
            unequal = Condition(any=(Condition(below={THROW: AGAINST}), Condition(above={THROW: AGAINST})))
            return Gate(unequal, f"Needs a roll other than {rival}.")
        how, words = _AGAINST_A_SCORE[tuple(sorted(cases))]
        return Gate(Condition.model_validate({how: {THROW: AGAINST}}), f"Needs a roll {words} {rival}.")
    runs = [list(run) for opens, run in groupby(possible, key=cases.__contains__) if opens]
    spans = [_span(run[0], run[-1], possible) for run in runs]
    words = listed((f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs), "or")
    return Gate(Condition(any=tuple(spans)) if len(spans) > 1 else spans[0], f"Needs a roll of {words}.")


def _span(low: int, high: int, possible: Sequence[int]) -> Condition:
    """A span at either end of what is possible is left open there, so that no total can fall outside them all."""
    if low == possible[0]:
        return Condition(at_most={THROW: high})
    if high == possible[-1]:
        return Condition(at_least={THROW: low})
    return Condition(equal={THROW: low}) if low == high else Condition(at_least={THROW: low}, at_most={THROW: high})
