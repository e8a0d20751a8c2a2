"""The commands that are about the game as a whole, and need its files or its past."""

from collections.abc import Callable
from dataclasses import replace

from turnto import paths
from turnto.book.base import MAX_SECTION_NUMBER
from turnto.errors import Refused
from turnto.rules import Action, Context, Verb, creation, dice, sequel
from turnto.session import going_back, restoring
from turnto.session.playthrough import Playthrough
from turnto.storage import heroes, history, library, saves
from turnto.storage.autosave import Autosave
from turnto.storage.library import LoadedBook
from turnto.storage.savefile import Note

MAX_LABEL = 60


def _next(session: Playthrough, action: Action) -> None:
    won = session.context
    loaded = _open_sequel(session.loaded, sequel.next_book_id(won))
    loaded = replace(loaded, follows_source=session.loaded.follows_source)
    context = sequel.carry_over(won, loaded.book, loaded.rules)
    session.set_game(context, loaded)
    session.events = context.events
    session.add_moment(history.FRESH_START, str(action), won.game.dice.queue)


def _open_sequel(finished: LoadedBook, book_id: str) -> LoadedBook:
    from turnto.storage import adding

    book = finished.book
    translated = library.sequel_of(book, library.entries()[0]) if book.translation else None
    if translated and translated != book_id:
        return library.open_book(library.find(translated))
    beside, held = adding.sequel_beside(finished), library.locate(book_id)
    if beside and (book.translation or not held):
        return adding.add(beside).loaded
    if held:
        return library.open_book(held)
    mend = f"{restoring.how_to_get(book_id)} it with `turnto add FILE`."
    raise Refused(f"The next book, {book_id}, is not in the library. {mend} This game is kept.")


def _ways(session: Playthrough, action: Action) -> None:
    context = creation.with_way_switched(session.context, action.name, hero_is_new=session.is_new)
    session.save.history = history.History()
    session.open_save(session.save, context, session.loaded)
    own_dice, one_life = ("on" if chosen else "off" for chosen in (context.game.dice.own, context.game.one_life))
    session.say(f"Own dice: {own_dice}. One life: {one_life}.")


def _dice(session: Playthrough, action: Action) -> None:
    context = session.context.copy()
    dice.queue(context, action.numbers)
    session.set_game(context, session.loaded)
    session.say(f"Your dice, waiting to be used: {' '.join(map(str, context.game.dice.queue))}.")


def _note(session: Playthrough, action: Action) -> None:
    if not action.name:
        raise Refused("Say what to note.")
    note = Note(book=session.game.book, section=session.game.visit.section, text=action.name)
    session.memory.note(note.section, note.text)
    if note not in session.save.notes:
        session.save.notes.append(note)
    session.say("Noted.")


def _label(session: Playthrough, action: Action) -> None:
    """Names the hero's place on the plan, or with no text takes the player's name for it away."""
    from turnto.session.places import label_of
    from turnto.session.survey import Place, Survey

    if session.game.creation:
        raise Refused("Finish making your hero first.")
    if len(action.name) > MAX_LABEL:
        raise Refused(f"A label may be up to {MAX_LABEL} characters long. `note TEXT` takes more.")
    survey = Survey(session)
    if not isinstance(survey.here, Place):
        raise Refused("You are in a passage between two places. `note TEXT` marks it on the plan.")
    if not action.name and not label_of(session.memory, survey.here.sections):
        raise Refused("Say what to call this place.")
    # Where labels join places, a new one must rename only this part, so that a wrong join can be undone.
    session.memory.label(session.game.visit.section if survey.is_guessed else survey.anchor(survey.here), action.name)
    if len(Survey(session).places) < len(survey.places):
        session.say(f"This is {action.name} again: the plan joins the two.")
    else:
        session.say(f"On the plan, this place is {action.name}." if action.name else "Your label is taken away.")


def _name(session: Playthrough, action: Action) -> None:
    from turnto.session import milestones

    session.save.hero_name = heroes.checked_name(action.name)
    session.say(f"Your name is {action.name}.")
    milestones.keep_name(session)


def _save(session: Playthrough, action: Action) -> None:
    going_back.require_more_lives(session)
    session.say(f"Saved as {saves.write_named(session.save, action.name, session.context.book.title).name}.")


def _load(session: Playthrough, action: Action) -> None:
    going_back.require_more_lives(session)
    if not action.name:
        raise Refused("Say which save to load. `turnto saves` lists them.")
    save, context, loaded, own_file = restoring.load(saves.find(action.name))
    same_game = save.game_id == session.save.game_id
    if save.hero_id == session.save.hero_id:
        save.hero_name = session.save.hero_name
    if same_game:
        from turnto.session import milestones

        milestones.keep_past(session)
        save.record = session.save.record
        save.notes += [note for note in session.save.notes if note not in save.notes]
    if own_file is None:
        save.record.reloads += 1
    if session.autosave and (own_file or not same_game):
        session.autosave = own_file or Autosave()
    else:
        save.history.unwritten = save.history.lines()
    session.open_save(save, context, loaded)
    session.say(f"Loaded {action.name}.")


def _split(session: Playthrough, action: Action) -> None:
    """Mends an imported book that lost a section's number, which left its text in the section before."""
    from turnto.importers.printed import split_section
    from turnto.storage import adding

    book, path = session.context.book, session.loaded.path
    if not book.by_hand or path is None or path.parent != paths.books() or path.suffix.lower() != ".toml":
        raise Refused("Only an imported book in the library, with no rule file, can be split.")
    if not 2 <= len(action.numbers) <= 3:
        raise Refused("Say: split LOST PARAGRAPH [SECTION]. `split LOST` shows the paragraphs.")
    lost, paragraph, *given = action.numbers
    host = given[0] if given else book.section_before(lost)
    if lost in book.sections or not 0 < lost <= MAX_SECTION_NUMBER or host not in book.sections:
        raise Refused("Name a section that is missing, and split one that is there.")
    if not 1 < paragraph <= len(book.sections[host].text.split("\n\n")):
        raise Refused(f"Section {host} cannot be split before paragraph {paragraph}.")
    loaded = adding.rewrite(session.loaded, split_section(book, host, paragraph - 1, lost, session.loaded.rules))
    session.set_game(Context(loaded.book, loaded.rules, session.game), loaded)
    session.say(f"Section {lost} now begins at what was paragraph {paragraph} of section {host}.")


COMMANDS: dict[Verb, Callable[[Playthrough, Action], None]] = {
    Verb.UNDO: going_back.undo,
    Verb.RETRY: going_back.retry,
    Verb.REWIND: going_back.rewind,
    Verb.REWIND_STEP: going_back.rewind,
    Verb.RESTART: going_back.restart,
    Verb.NEXT: _next,
    Verb.DICE: _dice,
    Verb.NOTE: _note,
    Verb.LABEL: _label,
    Verb.NAME: _name,
    Verb.SAVE: _save,
    Verb.LOAD: _load,
    Verb.SPLIT: _split,
    Verb.WAYS: _ways,
}
