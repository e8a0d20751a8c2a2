"""The combat log: the fight as it stands, and under it all that has happened."""

from functools import lru_cache

from turnto.ui.panes.base import Pane
from turnto.ui.typeset import Line, clip, gauge, paragraph, wrap
from turnto.view.models import FightView, LogView

_ROLES = {
    "loss": "bad",
    "gain": "good",
    "roll": "info",
    "terms": "dim",
    "outcome": "accent",
    "end": "accent bold",
    "fight": "accent",
}
_TALL_SCREEN = 34
_cached_paragraph = lru_cache(maxsize=64)(paragraph)


class LogPane(Pane[LogView]):
    _scrolled_back = 0
    """In lines."""

    def watch_view(self) -> None:
        self._scrolled_back = 0
        self.redraw()

    def move(self, lines: int) -> None:
        self._scrolled_back = max(0, self._scrolled_back - lines)
        self.redraw()

    def wanted_height(self, width: int) -> int:
        """The height that the pane needs at that width, with its frame. A fight needs more."""
        spare = max(0, min(5, (self.app.size.height - 24) // 4))
        fight = self.view.fight
        if not fight:
            return 5 + spare // 2
        return len(self._fight_lines(width)) + spare + (5 if fight.outcome else 4)

    def draw(self, width: int, height: int) -> list[Line]:
        standing = self._fight_lines(width)[: height - 1]
        room = height - len(standing)
        entries = self._entries(width, room + self._scrolled_back + 1)
        told = [line for entry in entries for line in entry]
        back = self._scrolled_back = min(self._scrolled_back, max(0, len(told) - room))
        arrows = ("▲" if len(told) > room + back else "") + ("▼" if back else "")
        self.caption(_title(self.view.fight), f"{arrows} [ ] scroll" if arrows else "")
        return standing + (told[:-back][-room:] if back else _newest(entries, width, room))

    def _fight_lines(self, width: int) -> list[Line]:
        fight = self.view.fight
        if not fight:
            return []
        foes = _foe_lines(fight, width, most=3 if self.app.size.height < _TALL_SCREEN else 6)
        return foes if fight.outcome else _terms_lines(fight, width) + foes

    def _entries(self, width: int, wanted: int) -> list[list[Line]]:
        """The last events, enough to fill `wanted` lines. Those of earlier sections are dim, under their number."""
        entries: list[list[Line]] = []
        here, since_arrival = True, False
        for age, event in enumerate(reversed(self.view.events)):
            if sum(map(len, entries)) >= wanted:
                break
            if event.kind == "terms" and here and not self._scrolled_back:
                continue  # The line above the foes says it.
            if event.kind != "arrival":
                # Healing and a choice's own effects come just before the arrival that they belong with.
                roles = _ROLES.get(event.kind, "") if here or age < self.view.latest else "dim"
                entries.insert(0, _cached_paragraph(event.text, width, roles))
            elif since_arrival and (not here or self._scrolled_back):
                entries.insert(0, [[(f"── {event.text.removesuffix('.')} ──", "dim")]])
            here, since_arrival = here and event.kind != "arrival", event.kind != "arrival"
        return entries

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)


def _title(fight: FightView | None) -> str:
    if not fight:
        return "Log"
    return f"Combat · foe {fight.target + 1} of {len(fight.foes)}" if len(fight.foes) > 1 else "Combat"


def _newest(entries: list[list[Line]], width: int, room: int) -> list[Line]:
    """The last entries that fit. One that fits only in part keeps its start, as that makes more sense."""
    lines: list[Line] = []
    for entry in reversed(entries):
        if 0 < (left := room - len(lines)) < len(entry):
            entry = [*entry[: left - 1], clip([*entry[left - 1], ("…", "dim")], width)]
        lines[:0] = entry[:left]
    return lines


def _terms_lines(fight: FightView, width: int) -> list[Line]:
    bonuses = [(f" {bonus:+} {why}".rstrip(), "good" if bonus > 0 else "bad") for why, bonus in fight.bonuses]
    against = [(f", foe {fight.foe_skill}: ", ""), (fight.ratio_words, "bold")]
    return wrap([(f"You {fight.base_skill}", ""), *bonuses, *against], width)


def _foe_lines(fight: FightView, width: int, most: int) -> list[Line]:
    """A gauge for each of the foes nearest to the present one."""
    first = max(0, min(fight.target - 1, len(fight.foes) - most))
    shown = fight.foes[first : first + most]
    name_width = min(max(len(foe.name) for foe in shown), width // 2 - 2)
    lines = []
    for place, foe in enumerate(shown, first):
        if not foe.health:
            mark, roles = "† ", "dim"
        elif place == fight.target and not fight.outcome:
            mark, roles = "» ", "bold"
        else:
            mark, roles = "  ", "dim"
        name = clip([(foe.name.ljust(name_width), roles)], name_width)
        bar = gauge(foe.health, foe.initial_health, min(30, width - name_width - 11), "bad")
        lines.append([(mark, "accent"), *name, (" ", ""), *bar, (f" {foe.health}/{foe.initial_health}", "")])
    return lines
