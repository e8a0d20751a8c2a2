"""Going on with a game in a new text of its book."""

from contextlib import suppress
from pathlib import Path

from turnto.errors import FileError, Refused
from turnto.rules import Action, Context, apply, creation, repair, ways
from turnto.session import acting, milestones, remembering, restoring
from turnto.session.playthrough import Playthrough
from turnto.storage import history
from turnto.storage.library import LoadedBook

_NEW_TEXT = "The book was saved, and the game goes on in the new text."


def fitted(session: Playthrough, loaded: LoadedBook, file: Path) -> Context:
    """A copy of the game in the new text. Raises `FileError`, naming `file`, if it cannot go on there."""
    old, new, game = session.loaded.book, loaded.book, session.game.deep_copy()
    if new.id != old.id:
        mend = f'To go on with this game, write `id = "{old.id}"`.'
        raise FileError(file, f"its title or id now makes it another book, {new.id}. {mend}")
    if new.rules != old.rules:
        raise FileError(file, f'rules: this hero was made under "{old.rules}". Put that back, or start a new game.')
    if game.creation:
        game.visit.section = new.start
    if game.visit.section not in new.sections:
        raise FileError(file, f"section {game.visit.section} is gone, and the hero is in it. Put it back, or leave.")
    if session.is_new and _makes_other_heroes(session.loaded, loaded):
        return creation.new_game(new, loaded.rules, game.dice.seed, own_dice=game.dice.own, one_life=game.one_life)
    if game.creation and game.creation.picked and new.hero != old.hero:
        raise FileError(file, "hero: the kit has changed since this hero picked from it. Put his picks back, or begin.")
    try:
        return repair.restored(game, new, loaded.rules, unedited=True)
    except Refused as refusal:
        cause = str(refusal).removeprefix("game.")
        raise FileError(file, f"this game does not fit it now: {cause} Change it back, or start a new game.") from None


def go_on_in(session: Playthrough, loaded: LoadedBook) -> None:
    """Puts the new text in play. It must be one that `fitted` has passed."""
    assert loaded.path is not None
    old, old_section = session.loaded, session.context.section
    context = fitted(session, loaded, loaded.path)
    rewritten = _rewritten(old, loaded)
    session.rewritten |= {(loaded.book.id, number) for number in rewritten}
    session.book_changed = True
    if session.is_new and _makes_other_heroes(old, loaded):
        _make_hero_again(session, context, loaded)
        return
    if not context.game.creation:
        repair.decide_new_passages(context, old_section)
    session.set_game(context, loaded)
    steps_are_new = not context.game.creation and context.visit.section in rewritten
    if steps_are_new and _arrive_again(session):
        return
    was_stuck = repair.unstick(context)
    session.set_game(context, loaded)
    session.save.history.amend(context.game.snapshot())
    remembering.observe(session.memory, context)
    session.say(_NEW_TEXT)
    session.events += context.events
    session.log += context.events
    if steps_are_new and not was_stuck:
        session.say(_old_steps_stand(session))


def catch_up(session: Playthrough) -> None:
    """After going back to an arrival that was made in an earlier text, makes it again in the present one."""
    if (session.game.book, session.game.visit.section) in session.rewritten:
        _arrive_again(session)


def _makes_other_heroes(old: LoadedBook, new: LoadedBook) -> bool:
    return (old.book.hero, old.book.start, old.rules) != (new.book.hero, new.book.start, new.rules)


def _rewritten(old: LoadedBook, new: LoadedBook) -> set[int]:
    """The sections in which something else now happens on arrival."""
    before = old.book.sections
    return {
        number
        for number, section in new.book.sections.items()
        if number in before and (section.do, section.ending) != (before[number].do, before[number].ending)
    }


def _old_steps_stand(session: Playthrough) -> str:
    number = session.game.visit.section
    has_acted = history.ARRIVAL not in session.save.history.latest[-1].marks
    if has_acted and not session.no_going_back:
        return f"Section {number} has new steps, but you have begun on the old. `rewind {number}` plays the new."
    return f"Section {number} has new steps. They happen when you next come here."


def _make_hero_again(session: Playthrough, context: Context, loaded: LoadedBook) -> None:
    """Begins creation again with the same dice, and repeats those of the player's picks that can still be made."""
    done = [moment.told() for moment in session.save.history.moments[1:]]
    session.save.history = history.History()
    session.open_save(session.save, context, loaded)
    for command, _, faces in done:
        session.game.dice.queue = faces
        with suppress(Refused):
            acting.act(session, Action.parse(command))
    session.game.dice.queue, session.book_changed, session.events = [], True, []
    session.say("The book was saved, and your hero is made again by the new text, with the same dice.")


def _arrive_again(session: Playthrough) -> bool:
    """Repeats in the present text the action that brought the hero here, if it was his last. Says whether it did."""
    past, now = session.save.history, session.game
    marks = past.latest[-1].marks
    if history.ARRIVAL not in marks or session.no_going_back:
        return False
    command, _, faces = past.latest[-1].told()
    try:
        again = _repeated(session, command, faces)
    except Refused:
        return False
    if again is None or again.game.creation or again.visit.section != now.visit.section:
        return False
    if again.game.dice.seed != now.dice.seed:
        # A retry or a restart has given the game fresh dice since then.
        again.game.dice = now.dice.model_copy()
    again.game.dice.queue, again.game.dice.own = list(now.dice.queue), now.dice.own
    if again.game == now:
        return False
    session.set_game(again, session.loaded)
    past.redo((command, again.events, faces), again.game.snapshot())
    session.reread_log()
    remembering.observe(session.memory, again)
    session.events = [*session.events, *again.events]
    if history.BOOK_START in marks or again.game.status == "won":
        milestones.keep_checkpoint(session, "entered" if history.BOOK_START in marks else "won")
    session.say(f"Section {now.visit.section} has new steps, so you arrive there afresh.")
    return True


def _repeated(session: Playthrough, command: str, faces: list[int]) -> Context | None:
    """What the latest command comes to in the present text. None if the game before it is not known."""
    save, book, rules = session.save, session.loaded.book, session.loaded.rules
    *earlier, last = save.history.moments
    if not earlier:
        # A quick start has no moment before its first section, but its seed makes the same hero.
        is_as_rolled = save.hero_id == save.game_id and not (save.record.restarts or save.record.retries)
        is_quick_start = is_as_rolled and history.BOOK_START in last.marks
        return creation.quick_game(book, rules, session.game.dice.seed) if is_quick_start else None
    if last.parent != earlier[-1].id or earlier[-1].book != book.id:
        return None
    context = repair.restored(restoring.game_at(earlier[-1]), book, rules, unedited=True)
    context.game.dice.queue = list(faces)
    apply(context, ways.as_turn(context, Action.parse(command)))
    return context
