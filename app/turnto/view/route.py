"""The map: the sections seen so far, as a branching route. It shows nothing that the player has not seen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from turnto.session import Session
from turnto.view.story import opening_words

LEGEND = "@ you  ● this game  ○ earlier  † death  ★ victory  ? untried  → joins"


@dataclass(frozen=True)
class Stop:
    section: int
    depth: int
    branches_off: bool
    leads_on: bool
    words: str
    here: bool
    on_route: bool
    deaths: int
    victory: bool
    untried: list[int]
    joins: list[int]

    @property
    def mark(self) -> str:
        return "@" if self.here else "★" if self.victory else "†" if self.deaths else "●" if self.on_route else "○"

    @property
    def rails(self) -> str:
        return "│ " * (self.depth - 1) + "├─" if self.branches_off and self.depth else "│ " * self.depth

    def spoken(self) -> str:
        """For a screen reader, which a drawing does not serve."""
        facts = (
            ["You are here."] * self.here
            + ["A victory."] * self.victory
            + [f"Deaths: {self.deaths}."] * bool(self.deaths)
        )
        facts += [f"Not tried: {', '.join(map(str, self.untried))}."] * bool(self.untried)
        facts += [f"Joins: {', '.join(map(str, self.joins))}."] * bool(self.joins)
        return " ".join([f"{'  ' * self.depth}{self.section}:", *filter(None, [self.words]), *facts])


def stops(session: Session) -> list[Stop]:
    """A row for each section. The longest branch keeps its column, so the drawing stays narrow however it grows."""
    memory, game, book = session.memory, session.game, session.context.book
    past = session.save.history
    route = {int(past.moments[index].section) for index in past.arrivals(game.book)}
    taken: dict[int, list[int]] = defaultdict(list)
    for start, target in memory.tried:
        if target in memory.seen:
            taken[start].append(target)
    children, roots = _tree(taken, list(memory.seen))
    found = []
    for number, depth, branches_off in _laid_out(children, roots):
        section = book.sections.get(number)
        shown = [choice.to for choice in section.choices if not (choice.hidden or choice.answer)] if section else []
        found.append(
            Stop(
                section=number,
                depth=depth,
                branches_off=branches_off,
                leads_on=bool(children[number]),
                words=opening_words(section, min(memory.seen[number])),
                here=number == game.visit.section and not game.creation,
                on_route=number in route,
                deaths=memory.deaths[number],
                victory=memory.endings.get(number) == "victory",
                untried=[target for target in dict.fromkeys(shown) if (number, target) not in memory.tried],
                joins=[target for target in taken[number] if target not in children[number]],
            )
        )
    return found


def _tree(taken: dict[int, list[int]], seen: list[int]) -> tuple[dict[int, list[int]], list[int]]:
    """Each section hangs from the earliest-seen one that led to it. One reached only by `goto` is a root."""
    children: dict[int, list[int]] = {number: [] for number in seen}
    order = {number: place for place, number in enumerate(seen)}
    placed, roots = set(), []
    for number in seen:
        if number not in placed:
            roots.append(number)
        children[number] = [
            target for target in taken[number] if target not in placed and order[target] > order[number]
        ]
        placed.update(children[number])
    return children, roots


def _laid_out(children: dict[int, list[int]], roots: list[int]) -> Iterator[tuple[int, int, bool]]:
    weight: dict[int, int] = {}
    for number in reversed(children):
        weight[number] = 1 + sum(weight[child] for child in children[number])
    waiting = [(root, 0, False) for root in reversed(roots)]
    while waiting:
        number, depth, branches_off = waiting.pop()
        yield number, depth, branches_off
        by_weight = sorted(children[number], key=weight.__getitem__, reverse=True)
        waiting += [(child, depth + bool(place), bool(place)) for place, child in enumerate(by_weight)]
