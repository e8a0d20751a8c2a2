"""Reading tables that do not wholly fit their model, so that checking can go on past each misfit."""

from collections.abc import Iterator
from typing import Any, Generic

from pydantic import ValidationError

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.source import within_section
from turnto.book.reading import MAX_NESTING, Mistake, ModelT, mistakes
from turnto.book.toml_text import Place


class LenientReading(Generic[ModelT]):
    """Puts misspelt keys right and leaves other misfits out, again and again until the rest fits."""

    def __init__(self, model: type[ModelT], data: dict[str, Any], stand_ins: dict[str, Any]) -> None:
        """`data` is changed. `stand_ins` are for the keys at the top that cannot be done without."""
        self.found: dict[Place, Mistake] = {}
        self.left_out: dict[int | None, str] = {}
        """All that was left out of each section, as text."""
        self._data = data
        self._written: dict[int, tuple[Place, Any]] = {}
        self._changed: set[Place] = set()
        self.result = self._read(model, stand_ins)
        """None if nothing could be made to fit."""

    def faults(self) -> Iterator[Fault]:
        for place, mistake in self.found.items():
            section, rest = within_section(place)
            yield Fault(section, str(Mistake(rest, mistake.cause)), at=rest)

    def _read(self, model: type[ModelT], stand_ins: dict[str, Any]) -> ModelT | None:
        for _ in range(MAX_NESTING):
            try:
                return model.model_validate(self._data)
            except ValidationError as error:
                misfits = mistakes(model, self._data, error)
            self._written = self._written or {id(part): (place, part) for place, part in _containers(self._data, ())}
            for mistake in misfits:
                self._note(mistake)
            if any(not mistake.place for mistake in misfits):
                break
            self._correct(misfits)
            self._data = stand_ins | self._data
        return None

    def _trail(self, place: Place) -> list[tuple[Any, str | int]]:
        """Each table or list on the way to a place, with the key that is taken there, as far as they exist."""
        trail = []
        data: Any = self._data
        for part in place:
            if not (part in data if isinstance(data, dict) else isinstance(data, list) and part in range(len(data))):
                break
            trail.append((data, part))
            data = data[part]
        return trail

    def _as_written(self, place: Place) -> Place:
        """Where it stands in the file, before any key was renamed or any entry taken out of a list."""
        written = place
        for depth, (holder, key) in enumerate(self._trail(place), 1):
            if id(holder[key]) in self._written:
                written = (*self._written[id(holder[key])][0], *place[depth:])
        return written

    def _note(self, mistake: Mistake) -> None:
        """Keeps a mistake, unless it comes of a correction."""
        place = self._as_written(mistake.place)
        if place not in self._changed and not (mistake.is_missing and place[:-1] in self._changed):
            self.found.setdefault(place, mistake)

    def _correct(self, misfits: list[Mistake]) -> None:
        targets = {}
        for mistake in misfits:
            trail = self._trail(mistake.place)
            place = self._as_written(mistake.place[: len(trail)])
            self._changed |= {place[:length] for length in range(len(place) + 1)}
            self._changed.add((*place[:-1], mistake.meant or ""))
            if trail:
                targets[mistake.place[: len(trail)]] = (*trail[-1], mistake.meant, within_section(place)[0])
        # From the back, so that taking an entry out of a list does not move those still to come.
        for place in sorted(targets, key=lambda place: [f"{part:09}" for part in place], reverse=True):
            holder, key, meant, section = targets[place]
            value = holder.pop(key)
            if meant and meant not in holder:
                holder[meant] = value
            else:
                self.left_out[section] = f"{self.left_out.get(section, '')} {key} = {value}"


def _containers(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict | list):
        yield place, value
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _containers(inner, (*place, key))
