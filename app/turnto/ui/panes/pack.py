"""The backpack and gold."""

from collections import Counter

from turnto.ui.panes.bound import BoundPane, change_mark
from turnto.ui.typeset import Line, clip, spread, wrap
from turnto.view import chart


class PackPane(BoundPane):
    def draw(self, width: int, height: int) -> list[Line]:
        play = self.session.play
        moved = play.game.hero.gold - self.before.hero.gold
        gold = spread(
            [(play.rules.gold_name, "")], [change_mark(moved), (f" {chart.purse(play)}", "accent bold")], width
        )
        shelves, room = chart.shelves(play), height - 1
        for spaced, flowing in ((True, 0), *((False, count) for count in range(len(shelves) + 1))):
            lines: list[Line] = []
            for place, shelf in enumerate(shelves):
                lines += self._shelf(shelf, width, flowing=place >= len(shelves) - flowing) + [[]] * spaced
            if len(lines) <= room:
                break
        self.caption("Backpack and Gold", "i shows all" * (len(lines) > room))
        return [*(lines + [[]] * room)[:room], gold]

    def _shelf(self, shelf: chart.Shelf, width: int, *, flowing: bool) -> list[Line]:
        """Where a line for each thing does not fit, they run on with commas."""
        hero, had = self.session.game.hero, Counter(self.before.hero.items)
        entries: list[Line] = []
        for name, count in Counter(shelf.items).items():
            is_new = count > had[name] and shelf.key != "safekeeping"
            roles = "good" if is_new else "bad" if shelf.key == "states" else ""
            in_hand = name == hero.wielded and shelf.key != "safekeeping"
            entries.append([("+" * is_new + name + f" ×{count}" * (count > 1), roles), (" (in hand)" * in_hand, "dim")])
        heading = spread([(shelf.title, "dim")], [(shelf.fill, "dim")], width)
        if flowing and entries:
            return [
                heading,
                *wrap([span for entry in entries for span in (*entry, (", ", "dim"))][:-1], width, (" ", "")),
            ]
        return [heading, *(clip([(" ", ""), *entry], width) for entry in entries)]
