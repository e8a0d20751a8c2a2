"""An action as a small value with a text form, and an action as the referee offers it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from turnto.errors import Refused
from turnto.words import one_line

Place = Literal["prompt", "choice", "loot", "swap", "option", "item", "setup"]
MAX_LINE = 2000


class Action(NamedTuple):
    verb: str
    argument: str = ""

    @classmethod
    def parse(cls, line: str) -> Action:
        if len(line) > MAX_LINE:
            raise Refused(f"A command may be up to {MAX_LINE} characters long.")
        verb, _, argument = one_line(line).partition(" ")
        if verb.isdecimal() and not argument:
            return cls("turn", verb)
        verb = verb.lower()
        return cls(verb, re.sub(r"(?i)^to ", "", argument) if verb == "turn" else argument)

    def __str__(self) -> str:
        return f"{self.verb} {self.argument}".rstrip()


@dataclass(slots=True)
class Offered:
    """One entry in the list of what may be done. With a `reason`, it is shut."""

    action: Action
    label: str
    place: Place
    run: Callable[..., object]
    reason: str | None = None
    subject: str = ""
    """The full name of the item or discipline that it is about."""
    input: tuple[int, int] | None = None
    warning: str = ""
    """What would be wasted, for a front end that asks first."""

    @property
    def enabled(self) -> bool:
        return self.reason is None

    @property
    def command(self) -> str:
        return str(self.action)


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,9}", text.replace("−", "-")):
        raise Refused(f"{what} must be a whole number, not ‘{text}’." if text else f"{what} is missing.")
    return int(text.replace("−", "-"))
