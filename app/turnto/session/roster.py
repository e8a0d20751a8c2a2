"""The roster: listing the heroes, finding one by name, and bringing him to the start of a book."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from turnto import paths
from turnto.errors import FileError, Refused
from turnto.rules import Context, creation, dice, repair, sequel
from turnto.session import milestones, restoring
from turnto.storage import checkpoints, heroes, library, savefile, saves
from turnto.storage.checkpoints import Checkpoint, Kind
from turnto.storage.files import stamp, why_unlisted
from turnto.storage.library import LoadedBook
from turnto.storage.saves import Listed
from turnto.words import did_you_mean, fold, listed, matches


@dataclass(frozen=True)
class ListedHero:
    """A hero as the roster lists him. He has a checkpoint or a save, or both."""

    id: str
    name: str
    checkpoints: tuple[Checkpoint, ...]
    saves: tuple[Listed, ...]
    """Newest first."""

    @property
    def latest(self) -> Listed | None:
        """The game that he was last played in: its autosave, or failing any, his newest named save."""
        return next((save for save in self.saves if save.autosave), self.saves[0] if self.saves else None)

    @property
    def book(self) -> str:
        return (self.latest.book or "") if self.latest else self.checkpoints[-1].book

    @property
    def status(self) -> str:
        if self.latest:
            return self.latest.status
        return "won" if self.checkpoints[-1].kind == "won" else "playing"

    @property
    def played_at(self) -> int:
        path = self.saves[0].path if self.saves else self.checkpoints[-1].path
        return (stamp(path) or (0, 0))[1]

    def books(self, kind: Kind) -> list[str]:
        """The ids of the books that he has entered, or won."""
        return list(dict.fromkeys(one.book for one in self.checkpoints if one.kind == kind))


def all_heroes(*, writing: bool = True) -> tuple[list[ListedHero], list[str]]:
    """The heroes, the one played last first, and a message for each file that cannot be used.

    Checkpoints that are only in a save's history are given files of their own, if `writing`.
    """
    saved: dict[str, list[Listed]] = defaultdict(list)
    for save in saves.all_saves():
        if save.hero_id:
            saved[save.hero_id].append(save)
    problems = list(filter(None, [saves.problem(), why_unlisted(paths.home() / "heroes")]))
    found = [
        _listed(hero_id, saved[hero_id], problems, writing=writing)
        for hero_id in dict.fromkeys([*saved, *heroes.ids()])
    ]
    known = [hero for hero in found if hero.saves or hero.checkpoints]
    return sorted(known, key=lambda hero: hero.played_at, reverse=True), problems


def _listed(hero_id: str, his_saves: Sequence[Listed], problems: list[str], *, writing: bool) -> ListedHero:
    is_enrolled, had = heroes.is_enrolled(hero_id), checkpoints.of_hero(hero_id)
    for save in his_saves:
        if not is_enrolled or _is_ahead(save, had):
            try:
                had = _with_those_of(save, had, writing=writing)
            except FileError as error:
                problems.append(str(error))
    name = his_saves[0].hero_name if his_saves else hero_id
    if is_enrolled:
        try:
            name = heroes.read_name(hero_id)
        except FileError as error:
            problems.append(f"{error} Naming the hero writes it afresh.")
    return ListedHero(hero_id, name, tuple(had), tuple(his_saves))


def _with_those_of(listed_save: Listed, had: list[Checkpoint], *, writing: bool) -> list[Checkpoint]:
    """A hero's checkpoints, and those that only this save has."""
    save = savefile.read(listed_save.path)
    if writing:
        # If the folder cannot be written, the save still has them.
        with suppress(FileError):
            milestones.adopt(save)
            return checkpoints.of_hero(save.hero_id)
    for kind, game in milestones.missing(save, had):
        had = [*had, Checkpoint(checkpoints.place_of(game.book, had), game.book, kind, listed_save.path, game)]
    return checkpoints.in_order(had)


def _is_ahead(save: Listed, had: Sequence[Checkpoint]) -> bool:
    """Whether a save has got to where the hero has no checkpoint."""
    if save.status == "creating" or save.book == library.PAPER:
        return False
    kind = "won" if save.status == "won" else "entered"
    return not any((one.book, one.kind) == (save.book, kind) for one in had)


def find(name: str, *, writing: bool = True) -> ListedHero:
    """The hero of that name, or of which that is a unique part. Of namesakes, the one played last."""
    found, problems = all_heroes(writing=writing)
    names = [hero.name for hero in found]
    meant = matches(name, names)
    if len(meant) > 1:
        raise Refused(f"‘{name}’ could be {listed(meant[:8], 'or')}.")
    if not meant:
        hint = did_you_mean(name, names) or " `turnto heroes` lists them."
        raise Refused(" ".join([f"{name}: there is no such hero.{hint}", *problems[:1]]))
    return found[names.index(meant[0])]


def delete(hero: ListedHero) -> None:
    """Deletes a hero with his saves, from which he would otherwise come back."""
    for save in hero.saves:
        saves.delete(save.path)
    checkpoints.delete_all(hero.id)


def delete_by_name(name: str) -> ListedHero:
    """Deletes the one hero who has that whole name, and returns him."""
    meant = [hero for hero in all_heroes()[0] if fold(hero.name) == fold(name)]
    if not meant:
        raise Refused(f"{name}: no hero has that whole name. `turnto heroes` lists them.")
    if len(meant) > 1:
        raise Refused(f"{len(meant)} heroes are called {name}. Rename one, or delete him in the library's roster.")
    delete(meant[0])
    return meant[0]


def ways_in(hero: ListedHero) -> dict[str, Checkpoint]:
    """For each book that the hero can enter, the checkpoint from which he would."""
    books = library.entries()[0]
    sequels = {entry.id: library.sequel_of(entry, books) for entry in books}
    ways = {one.book: one for one in hero.checkpoints if one.kind == "entered"}
    for one in hero.checkpoints:
        if one.kind == "won" and (book_id := sequels.get(one.book)):
            ways.setdefault(book_id, one)
    return ways


def open_book(book_id: str) -> LoadedBook:
    """A book that a hero can enter. If it is not in the library, the refusal says how to get it."""
    if path := library.locate(book_id):
        return library.open_book(path)
    raise Refused(f"{book_id} is not in the library. {restoring.how_to_get(book_id)} it with `turnto add FILE`.")


def context_at(checkpoint: Checkpoint) -> Context:
    return restoring.restored(checkpoints.read(checkpoint), checkpoint.path, unedited=True)[0]


def starting_context(
    hero: ListedHero, loaded: LoadedBook, seed: int, *, quick: bool = False, own_dice: bool = False
) -> Context:
    """The hero as he entered a book, or else as he left the book before, with fresh dice. Nothing is written."""
    ways = ways_in(hero)
    if loaded.book.id not in ways:
        instead = f"He can enter {listed(ways, 'or')}." if ways else "He has begun no book that can be entered again."
        raise Refused(f"{hero.name} has neither entered {loaded.book.title} nor won the book before it. {instead}")
    checkpoint = ways[loaded.book.id]
    stored = context_at(checkpoint)
    if stored.game.one_life:
        how = f" `turnto resume {hero.latest.path.stem}` does that." if hero.latest else ""
        raise Refused(f"{hero.name} has one life, so his game can only be continued.{how}")
    throws_own = own_dice or stored.game.dice.own
    # As for a new hero, the generator makes a quick one.
    stored.game.dice = dice.fresh(seed, own=throws_own and not quick)
    if checkpoint.kind == "won":
        context = sequel.carry_over(stored, loaded.book, loaded.rules)
        if quick:
            creation.finish_hero(context)
    else:
        context = stored
        if not repair.unstick(context):
            context.say("arrival", f"Section {context.visit.section}")
    context.game.dice.own = throws_own
    return context
