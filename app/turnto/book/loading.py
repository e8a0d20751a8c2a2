"""Loading books, rule sets and rule files from TOML."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from turnto import paths
from turnto.book.base import FORMAT, MAX_SECTIONS, one_or_many
from turnto.book.model import Book, Item
from turnto.book.reading import read_toml, require_format, validate
from turnto.book.ruleset import RuleSet
from turnto.book.script import every_step
from turnto.errors import FileError, TurntoError
from turnto.words import did_you_mean, fold, nearest, slug


def as_book_data(data: dict[str, Any], path: Path) -> dict[str, Any]:
    """A book file's tables, ready to be checked against the model."""
    require_format(data, FORMAT, path)
    if "sections" not in data or "expects" in data:
        kind = (
            "save" if "game" in data else "rule set" if "scores" in data else "rule file" if "expects" in data else ""
        )
        mend = " `turnto add` puts it in the library, to referee your copy." if kind == "rule file" else ""
        if kind:
            raise FileError(path, f"this is a {kind}, not a book.{mend}")
        near = nearest("sections", data, cutoff=0.75)
        mend = f" Write [sections.1] and so on, in place of `{near}`." if near else ""
        raise FileError(path, f"this is not a book: it has no [sections].{mend}")
    if not data["sections"] or (isinstance(data["sections"], dict) and len(data["sections"]) > MAX_SECTIONS):
        raise FileError(path, f"a book needs from 1 to {MAX_SECTIONS:,} sections.")
    return {"id": slug(str(data.get("title", ""))) or slug(path.stem) or "book"} | data


def load_book(path: Path, folder: Path | None = None) -> Book:
    """`folder` is where its own rule set lies, if that is not beside it."""
    data = as_book_data(read_toml(path), path)
    rename_foe_scores(data, folder or path.parent)
    return validate(Book, data, path)


def rename_foe_scores(book: dict[str, Any], folder: Path) -> None:
    """Gives our keys to the foes that are written with the names of the book's own rule set."""
    name = str(book.get("rules"))
    if bundled_rules(name) or not (foes := [foe for foe in _foes_in(book) if not {"skill", "health"} <= foe.keys()]):
        return
    # A faulty rule set is reported when the book is joined to it.
    with suppress(TurntoError):
        rules = load_rules(name, folder)
        for foe in foes:
            for ours, theirs in (("skill", rules.skill), ("health", rules.health)):
                if theirs in foe and ours not in foe:
                    foe[ours] = foe.pop(theirs)


def _foes_in(value: Any, key: str = "") -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for entry in value:
            if key in ("fight", "foes") and isinstance(entry, dict):
                yield entry
            else:
                yield from _foes_in(entry)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _foes_in(inner, name)


def rule_set_ids() -> list[str]:
    return sorted((path.stem for path in (paths.CONTENT / "rules").glob("*.toml")), key=lambda name: (len(name), name))


def bundled_rules(name: str) -> Path | None:
    return next(
        (paths.CONTENT / "rules" / f"{known}.toml" for known in rule_set_ids() if fold(known) == fold(name)), None
    )


def load_rules(name: str, folder: Path | None = None) -> RuleSet:
    """A rule set by id or path. A book may name only a file within its own `folder`."""
    if bundled := bundled_rules(name):
        return _load_bundled(bundled)
    path = paths.inside(folder, name) if folder else Path(name).expanduser()
    if path is None or not (path.suffix or path.exists()):
        known = rule_set_ids()
        raise TurntoError(f"There is no rule set `{name}`.{did_you_mean(name, known)} turnto has: {', '.join(known)}.")
    return validate(RuleSet, _rule_data(path), path)


@cache
def _load_bundled(path: Path) -> RuleSet:
    return validate(RuleSet, _rule_data(path), path)


@cache
def bundled_rule_data(path: Path) -> dict[str, Any]:
    """A bundled rule set's own keys, which each of its descendants reads too. They must not be changed."""
    return read_toml(path)


def _rule_data(path: Path) -> dict[str, Any]:
    data = deepcopy(bundled_rule_data(path)) if path.parent == paths.CONTENT / "rules" else read_toml(path)
    return as_rule_data(data, path)


def as_rule_data(data: dict[str, Any], path: Path) -> dict[str, Any]:
    """A rule set's tables with those that it inherits, ready to be checked against the model."""
    require_format(data, FORMAT, path)
    if "sections" in data or "game" in data:
        raise FileError(path, f"this is a {'book' if 'sections' in data else 'save'}, not a rule set.")
    own = {"id": slug(path.stem) or "own-rules", "title": path.stem} | data
    if "extends" not in own:
        return own
    parent = bundled_rules(str(own.pop("extends")))
    if parent is None:
        raise FileError(path, f"`extends` must be one of: {', '.join(rule_set_ids())}.")
    merged = _rule_data(parent)
    inherited = dict(merged)
    if "keeps" in own:
        merged = _with_new_disciplines(merged, one_or_many(own.pop("keeps")), path)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            value = {name: entry for name, entry in (merged[key] | value).items() if entry is not False}
        merged[key] = value
    return _without_idle_items(merged, inherited)


def _without_idle_items(rules: dict[str, Any], parent: dict[str, Any]) -> dict[str, Any]:
    """Leaves out the parent's items that act on a score which these rules have removed."""
    scores, items = rules["scores"], rules.get("items")
    if not (isinstance(scores, dict) and isinstance(items, dict) and (gone := parent["scores"].keys() - scores.keys())):
        return rules
    idle = [
        name
        for name, item in parent.get("items", {}).items()
        if items.get(name) is item and any(gone & set(step.scores) for step in Item.model_validate(item).steps())
    ]
    return rules | {"items": {name: item for name, item in items.items() if name not in idle}}


def _with_new_disciplines(parent: dict[str, Any], kept: list[Any], path: Path) -> dict[str, Any]:
    """The parent's tables with no disciplines but those that a veteran keeps, and no powers but theirs."""
    known = parent.get("former_disciplines", {}) | parent.get("disciplines", {})
    for name in map(str, kept):
        if name not in known:
            raise FileError(path, f"keeps: the {parent['title']} rules have no `{name}`.{did_you_mean(name, known)}")
    return parent | {
        "disciplines": {},
        "former_disciplines": {name: known[name] for name in kept},
        "powers": {key: power for key, power in parent.get("powers", {}).items() if power["discipline"] in kept},
        "circles": {},
        "former_ranks": [*parent.get("former_ranks", []), *parent.get("ranks", [])],
    }


def require_playable(book: Book, rules: RuleSet, path: Path) -> None:
    """Refuses a book that would fail in play for want of a start, or of a score that it names."""
    lasting = [step for item in book.items.values() for step in (*item.use, *item.each_section)]
    parts = {"hero or items": every_step((*book.hero.kit, *lasting))}
    parts |= {f"section {number}": section.steps() for number, section in book.sections.items()}
    for place, steps in parts.items():
        for score in (score for step in steps for score in step.scores if score not in rules.scores):
            raise FileError(
                path, f"{place}: the {rules.title} rules have no `{score}`.{did_you_mean(score, rules.scores)}"
            )
    if book.start not in book.sections:
        raise FileError(path, f"it starts at section {book.start}, which is missing. Write it, or set `start`.")
