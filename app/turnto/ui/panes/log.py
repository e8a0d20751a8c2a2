"""The combat log: the fight as it stands, and under it all that has happened."""

from functools import lru_cache

from textual import events

from turnto.rules.combat.terms import terms_now
from turnto.session import Session
from turnto.ui.panes.bound import BoundPane
from turnto.ui.typeset import Line, clip, gauge, paragraph, wrap

_ROLES = {
    "loss": "bad",
    "gain": "good",
    "roll": "info",
    "terms": "dim",
    "outcome": "accent",
    "end": "accent bold",
    "fight": "accent",
}
_set = lru_cache(maxsize=64)(paragraph)


class LogPane(BoundPane):
    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session, id)
        self._back = 0
        """How many lines the log is scrolled back."""

    def watch_game(self) -> None:
        self._back = 0
        super().watch_game()

    def move(self, lines: int) -> None:
        self._back = max(0, self._back - lines)
        self.redraw()

    def wanted_height(self, width: int, screen_height: int) -> int:
        """It shrinks when there is no fight."""
        spare = max(0, min(5, (screen_height - 24) // 4))
        fight = self.session.game.fight
        if not fight:
            return 5 + spare // 2
        return 4 + len(self._standing(width, screen_height)) + bool(fight.outcome) + spare

    def draw(self, width: int, height: int) -> list[Line]:
        fight = self.session.game.fight
        standing = self._standing(width, self.app.size.height)[: height - 1]
        room = height - len(standing)
        entries = self._told(width, room + self._back + 1)
        told = [line for entry in entries for line in entry]
        self._back = min(self._back, max(0, len(told) - room))
        more = "▲" * (len(told) > room + self._back) + "▼" * bool(self._back)
        which = f" · foe {fight.target + 1} of {len(fight.health)}" if fight and len(fight.health) > 1 else ""
        self.caption(f"Combat{which}" if fight else "Log", more and f"{more} [ ] scroll")
        if self._back:
            return standing + told[: -self._back][-room:]
        # Of an entry that does not wholly fit, it is the start that makes sense.
        lines: list[Line] = []
        for entry in reversed(entries):
            if 0 < (left := room - len(lines)) < len(entry):
                entry = [*entry[: left - 1], clip([*entry[left - 1], ("…", "dim")], width)]
            lines[:0] = entry[:left]
        return standing + lines

    def _standing(self, width: int, screen_height: int) -> list[Line]:
        context, fight = self.session.context, self.session.game.fight
        if not fight:
            return []
        terms = terms_now(context, fight)
        parts = [(f" {bonus:+} {why}".rstrip(), "good" if bonus > 0 else "bad") for why, bonus in terms.parts]
        lines = wrap(
            [(f"You {terms.base}", ""), *parts, (f", foe {terms.foe.skill}: ", ""), (terms.result, "bold")], width
        )
        lines = [] if fight.outcome else lines
        most = 3 if screen_height < 34 else 6
        first = max(0, min(fight.target - 1, len(fight.health) - most))
        shown = list(enumerate(zip(fight.encounter.foes, fight.health, strict=True)))[first : first + most]
        names = min(max(len(foe.name) for _, (foe, _) in shown), width // 2 - 2)
        for place, (foe, health) in shown:
            mark = "† " if not health else "» " if place == fight.target and not fight.outcome else "  "
            name = clip([(foe.name.ljust(names), "bold" if mark == "» " else "dim")], names)
            bar = gauge(health, foe.health, min(30, width - names - 11), "bad")
            lines.append([(mark, "accent"), *name, (" ", ""), *bar, (f" {health}/{foe.health}", "")])
        return lines

    def _told(self, width: int, wanted: int) -> list[list[Line]]:
        """The log's last entries. Events from before this section are dim, under their section's number."""
        entries: list[list[Line]] = []
        here, since_arrival = True, False
        for event in reversed(self.session.log):
            if sum(map(len, entries)) >= wanted:
                break
            if event.kind == "terms" and here and not self._back:
                continue  # The line above the foes says it.
            if event.kind != "arrival":
                # Healing and a choice's own effects come just before the arrival that they belong with.
                fresh = here or any(event is latest for latest in self.session.events)
                entries.insert(0, _set(event.text, width, _ROLES.get(event.kind, "") if fresh else "dim"))
            elif since_arrival and (not here or self._back):
                entries.insert(0, [[(f"── {event.text.removesuffix('.')} ──", "dim")]])
            here, since_arrival = here and event.kind != "arrival", event.kind != "arrival"
        return entries

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.move(-1)
