"""The log pane: the fight's scene, the dice of a roll, and what has happened."""

from collections.abc import Iterator
from functools import lru_cache

from turnto.rules import Event
from turnto.ui.panes.dice import Size, dice, side_by_side
from turnto.ui.panes.flashing import FlashingPane
from turnto.ui.typeset import Line, clip, paragraph, width_of
from turnto.view.models import FightView, LogView
from turnto.view.wording import survival_words

_ROLES = {
    "loss": "bad",
    "gain": "good",
    "roll": "info",
    "terms": "dim",
    "outcome": "accent",
    "end": "accent bold",
    "fight": "accent",
}
_TOLD_BY_THE_SCENE = ("terms", "outcome")
_SHORT_SCREEN = 22
_FRAME = 2
_DICE_GAP = 2
_cached_paragraph = lru_cache(maxsize=64)(paragraph)


class LogPane(FlashingPane[LogView]):
    _scrolled_back = 0
    """In lines."""

    def watch_view(self) -> None:
        self._scrolled_back = 0
        self.redraw()

    def move(self, lines: int) -> None:
        self._scrolled_back = max(0, self._scrolled_back - lines)
        self.redraw()

    def wanted_height(self, width: int) -> int:
        """The height that the pane needs at that width, with its frame. Only a fight or a roll changes it."""
        view, screen_height = self.view, self.app.size.height
        least = 1 if screen_height < _SHORT_SCREEN else 2
        spare = max(0, min(4, (screen_height - 24) // 6))
        news = [event for event in self._latest if event.kind not in (*_TOLD_BY_THE_SCENE, "arrival")]
        told = max(1 + spare, min(len(news), least)) if view.fight else least + spare
        if roll := self._roll(width):
            beside = width - width_of(roll[0]) - _DICE_GAP
            lines_of_news = sum(len(_cached_paragraph(event.text, beside)) for event in news)
            told = max(told, len(roll), min(lines_of_news, 2 * least + 1))
        return len(self._scene(width)) + told + _FRAME

    def draw(self, width: int, height: int) -> list[Line]:
        scene = self._scene(width)[: height - 1]
        room = height - len(scene)
        if roll := self._roll(width):
            told = self._told(width - width_of(roll[0]) - _DICE_GAP, room)
            return scene + side_by_side([roll, told], _DICE_GAP)
        return scene + self._told(width, room)

    def _size_of_dice(self, width: int) -> Size:
        height = self.app.size.height
        if height < _SHORT_SCREEN or width < 46:
            return "small"
        return "large" if height >= 40 and width >= 64 else "medium"

    def _scene(self, width: int) -> list[Line]:
        view = self.view
        if not view.fight:
            return []
        from turnto.ui.panes.scene import Scene

        return Scene(
            view.fight, width, self._size_of_dice(width), view.has_pips, not view.roll, self.beats_left
        ).lines()

    @property
    def _latest(self) -> tuple[Event, ...]:
        """The events of the latest action."""
        return self.view.events[-self.view.latest :] if self.view.latest else ()

    def _roll(self, width: int) -> list[Line]:
        """The roll's dice, as large as leaves the log half the width. The log spells out any that cannot fit."""
        view = self.view
        if not view.roll:
            return []
        lit = self.beats_left > 1 and any(event.kind == "roll" for event in self._latest)
        drawn = (dice(view.roll, size, pips=view.has_pips, lit=lit) for size in (self._size_of_dice(width), "small"))
        return next((lines for lines in drawn if width_of(lines[0]) <= width // 2), [])

    def _told(self, width: int, room: int) -> list[Line]:
        """The lines of the log that are in sight. Sets the frame's captions too, as they say if there are more."""
        entries: list[list[Line]] = []
        for text, roles, lead in self._newest_first():
            entries.insert(0, _cached_paragraph(text, width, roles, lead))
            if sum(map(len, entries)) > room + self._scrolled_back:
                break
        told = [line for entry in entries for line in entry]
        back = self._scrolled_back = min(self._scrolled_back, max(0, len(told) - room))
        arrows = ("▲" if len(told) > room + back else "") + ("▼" if back else "")
        fight = self.view.fighting
        if fight and fight.odds and not back:
            subtitle = survival_words(fight.odds)
        else:
            subtitle = f"{arrows} [ ] scroll" if arrows else ""
        self.caption(_fight_title(fight) if fight else f"Log · section {self.view.section}", subtitle)
        return told[:-back][-room:] if back else _newest(entries, width, room)

    def _newest_first(self) -> Iterator[tuple[str, str, str]]:
        """Each event's text, roles and lead. Those of earlier sections are dim, and led by their section."""
        view, here = self.view, True
        for age, event in enumerate(reversed(view.events)):
            is_new = age < view.latest
            if event.kind == "arrival":
                here = False
            elif here and view.fight and event.kind in _TOLD_BY_THE_SCENE and not self._scrolled_back:
                continue
            # Healing and a choice's own effects come just before the arrival that they belong with.
            elif here or is_new:
                is_lit = is_new and self.beats_left > 1 and event.kind in ("loss", "end")
                roles = _ROLES.get(event.kind, "")
                yield event.text, f"{roles} reverse" if is_lit else roles, ""
            else:
                yield event.text, "dim", _place(view.events[: -age - 1])

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)


def _place(earlier: tuple[Event, ...]) -> str:
    """Where the hero was after those events, as a lead such as `At 12: `."""
    arrival = next((event for event in reversed(earlier) if event.kind == "arrival"), None)
    return f"At {arrival.text.removeprefix('Section ').removesuffix('.')}: " if arrival else ""


def _fight_title(fight: FightView) -> str:
    title = f"Round {fight.round}" if fight.round else "Combat"
    title += ": your double fights" if fight.double else ""
    return f"{title}, foe {fight.target + 1} of {len(fight.foes)}" if len(fight.foes) > 1 else title


def _newest(entries: list[list[Line]], width: int, room: int) -> list[Line]:
    """The last entries that fit. One that fits only in part keeps its start, as that makes more sense."""
    lines: list[Line] = []
    for entry in reversed(entries):
        if 0 < (left := room - len(lines)) < len(entry):
            entry = [*entry[: left - 1], clip([*entry[left - 1], ("…", "dim")], width)]
        lines[:0] = entry[:left]
    return lines
