"""A book's links as a graph, with no regard to their conditions."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping

from turnto.book.model import Book, Section


def endings(section: Section) -> set[str]:
    return {ending for ending in (section.ending, *(step.end for step in section.steps())) if ending}


class Links:
    def __init__(self, book: Book) -> None:
        sections = self._sections = book.sections
        self.onward = {number: [to for to in sections[number].links if to in sections] for number in sections}
        self.back: dict[int, list[int]] = {number: [] for number in sections}
        for number, targets in self.onward.items():
            for target in targets:
                self.back[target].append(number)

    def after(self, numbers: Iterable[int]) -> dict[int, int]:
        """Each section that can be reached from these, with the fewest turns that it takes, nearest first."""
        return _distances(self.onward, numbers)

    def before(self, numbers: Iterable[int]) -> dict[int, int]:
        """Likewise each section from which one of these can be reached."""
        return _distances(self.back, numbers)

    def to_victory(self) -> dict[int, int]:
        return self.before(number for number, section in self._sections.items() if "victory" in endings(section))

    def in_loops(self) -> set[int]:
        """The sections that are in a loop, or between two."""
        return _not_peeled(self.onward, self.back) & _not_peeled(self.back, self.onward)


def _distances(links: Mapping[int, list[int]], numbers: Iterable[int]) -> dict[int, int]:
    distances = {number: 0 for number in numbers if number in links}
    waiting = deque(distances)
    while waiting:
        number = waiting.popleft()
        for target in links[number]:
            if target not in distances:
                distances[target] = distances[number] + 1
                waiting.append(target)
    return distances


def _not_peeled(onward: Mapping[int, list[int]], back: Mapping[int, list[int]]) -> set[int]:
    """What is left when sections with no way in are taken away, again and again."""
    gone: dict[int, int] = defaultdict(int)
    peeled = [number for number in onward if not back[number]]
    for number in peeled:
        for target in onward[number]:
            gone[target] += 1
            if gone[target] == len(back[target]):
                peeled.append(target)
    return set(onward).difference(peeled)
