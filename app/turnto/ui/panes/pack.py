"""The backpack and gold."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from textual import events

from turnto.ui.messages import ItemClicked
from turnto.ui.panes.base import Pane, change_mark
from turnto.ui.typeset import Line, clip, spread, width_of, wrap
from turnto.view.models import PackView, Shelf


class PackPane(Pane[PackView]):
    def draw(self, width: int, height: int) -> list[Line]:
        pack = self.view
        coins = [spread([(one.name, "")], [(str(one.number), "accent")], width) for one in pack.coins if one.number]
        room = max(0, height - 1 - len(coins))
        lines = next((lines for lines in _layouts(pack.shelves, width) if len(lines) <= room), None)
        self.caption("Backpack and Gold", "" if lines else "i shows all")
        lines = lines or _abridged(pack.shelves, width, room)
        purse = [change_mark(pack.gold_change), (f" {pack.purse}", "accent bold")]
        name = pack.gold_name if width_of(purse) + len(pack.gold_name) < width else pack.gold_name.partition(" ")[0]
        return [*(lines + [[]] * room)[:room], *coins, spread([(name, "")], purse, width)]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        line = self._lines[offset.y] if offset and offset.y < len(self._lines) else []
        names = {_tag(shelf, place): one.name for shelf in self.view.shelves for place, one in enumerate(shelf.carried)}
        name, start = "", 0
        for text, roles in line:
            if offset and start <= offset.x:
                name = names.get(roles.rpartition(" ")[2], name)
            start += cell_len(text)
        self.post_message(ItemClicked(name))


def _tag(shelf: Shelf, place: int) -> str:
    """A role that has no look. It tells a click which thing the words name."""
    return f"{shelf.key}:{place}"


def _layouts(shelves: Sequence[Shelf], width: int) -> Iterator[list[Line]]:
    """The ways to list everything, from the roomiest to the tightest."""
    listed = [
        [_heading(shelf, width), *(line for entry in _entries(shelf, width) for line in _own_lines(entry, width))]
        for shelf in shelves
    ]
    yield [line for lines in listed for line in (*lines, [])]
    yield [line for lines in listed for line in lines]
    for place in reversed(range(len(shelves))):
        listed[place][1:] = _run_together(shelves[place], width)
        yield [line for lines in listed for line in lines]


def _own_lines(entry: Line, width: int) -> list[Line]:
    """A long name is cut, unless it ends in brackets, which hold such things as the doses left."""
    return wrap(entry, width, (" ", "")) if entry[0][0].endswith(")") else [clip([(" ", ""), *entry], width)]


def _abridged(shelves: Sequence[Shelf], width: int, room: int) -> list[Line]:
    """The start of every shelf, for when there is too much to list. The longest is cut first, and not its newest."""
    bodies = [_run_together(shelf, width, new_first=True) for shelf in shelves]
    while sum(map(len, bodies)) > room - len(shelves) and len(longest := max(bodies, key=len)) > 1:
        longest[-2:] = [clip([*longest[-2], ("…", "dim")], width)]
    return [line for shelf, body in zip(shelves, bodies, strict=True) for line in (_heading(shelf, width), *body)]


def _run_together(shelf: Shelf, width: int, *, new_first: bool = False) -> list[Line]:
    spans = [span for entry in _entries(shelf, width, new_first=new_first) for span in (*entry, (", ", "dim"))][:-1]
    return wrap(spans, width, (" ", "")) if spans else []


def _entries(shelf: Shelf, width: int, *, new_first: bool = False) -> Iterator[Line]:
    for place, thing in sorted(enumerate(shelf.carried), key=lambda pair: not (new_first and pair[1].is_new)):
        name = f"{thing.name} ×{thing.number}" if thing.number > 1 else thing.name
        roles = "bad" if shelf.key == "states" else ""
        if thing.is_new:
            name, roles = f"+{name}", "good"
        held = " (in hand)" if len(f" {name} (in hand)") <= width else " (held)"
        yield [(name, f"{roles} {_tag(shelf, place)}"), (held if thing.in_hand else "", "dim")]


def _heading(shelf: Shelf, width: int) -> Line:
    return spread([(shelf.title, "dim")], [(shelf.fill, "dim")], width)
