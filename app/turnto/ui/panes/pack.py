"""The backpack and gold."""

from collections import Counter
from collections.abc import Iterator

from turnto.ui.panes.bound import BoundPane, change_mark
from turnto.ui.typeset import Line, clip, spread, wrap
from turnto.view import chart


class PackPane(BoundPane):
    def draw(self, width: int, height: int) -> list[Line]:
        context = self.session.context
        moved = context.game.hero.gold - self.before.hero.gold
        purse = [change_mark(moved), (f" {chart.purse(context)}", "accent bold")]
        shelves, room = chart.shelves(context), height - 1
        lines = next((lines for lines in self._layouts(shelves, width) if len(lines) <= room), None)
        self.caption("Backpack and Gold", "" if lines else "i shows all")
        lines = lines or self._at_a_glance(shelves, width, room)
        return [*(lines + [[]] * room)[:room], spread([(context.rules.gold_name, "")], purse, width)]

    def _layouts(self, shelves: list[chart.Shelf], width: int) -> Iterator[list[Line]]:
        """From the roomiest to the tightest: a line for each thing, and then more and more shelves run on."""
        listed = [
            [_heading(shelf, width), *(clip([(" ", ""), *one], width) for one in self._entries(shelf))]
            for shelf in shelves
        ]
        yield [line for lines in listed for line in (*lines, [])]
        yield [line for lines in listed for line in lines]
        for place in reversed(range(len(shelves))):
            listed[place][1:] = self._run_on(shelves[place], width)
            yield [line for lines in listed for line in lines]

    def _at_a_glance(self, shelves: list[chart.Shelf], width: int, room: int) -> list[Line]:
        """Too much to list, so every shelf shows its start, and the longest gives way first."""
        bodies = [self._run_on(shelf, width) for shelf in shelves]
        while sum(map(len, bodies)) > room - len(shelves) and len(longest := max(bodies, key=len)) > 1:
            longest[-2:] = [clip([*longest[-2], ("…", "dim")], width)]
        return [line for shelf, body in zip(shelves, bodies, strict=True) for line in (_heading(shelf, width), *body)]

    def _run_on(self, shelf: chart.Shelf, width: int) -> list[Line]:
        spans = [span for entry in self._entries(shelf) for span in (*entry, (", ", "dim"))][:-1]
        return wrap(spans, width, (" ", "")) if spans else []

    def _entries(self, shelf: chart.Shelf) -> Iterator[Line]:
        hero, had, carried = self.session.game.hero, Counter(self.before.hero.items), shelf.key != "safekeeping"
        for name, count in sorted(Counter(shelf.items).items(), key=lambda entry: entry[0] != hero.wielded):
            is_new = carried and count > had[name]
            roles = "good" if is_new else "bad" if shelf.key == "states" else ""
            in_hand = " (in hand)" * (carried and name == hero.wielded)
            yield [("+" * is_new + name + f" ×{count}" * (count > 1), roles), (in_hand, "dim")]


def _heading(shelf: chart.Shelf, width: int) -> Line:
    return spread([(shelf.title, "dim")], [(shelf.fill, "dim")], width)
