"""Having the referee carry out an action, and keeping what comes of it."""

from turnto.rules import Action, Context, Verb, apply, choices, repair, ways
from turnto.session import remembering
from turnto.session.playthrough import Playthrough
from turnto.storage import history


def act(session: Playthrough, action: Action) -> None:
    """Has the referee do an action on a copy of the game, and keeps the copy."""
    before, after = session.context, session.context.copy()
    action = ways.as_turn(before, action)
    apply(after, action)
    session.events = after.events
    if not after.events and after.game == before.game:
        return
    marks = _marks(action, before, after)
    if session.book_changed and history.ARRIVAL not in marks:
        repair.unstick(after)
    if action.verb is Verb.TURN:
        session.memory.take(before.visit.section, action.number, ways.gone(before, action))
    session.set_game(after, session.loaded)
    session.add_moment(marks, str(action), before.game.dice.queue)
    remembering.observe(session.memory, after)
    if after.game.status == "dead":
        session.memory.die(after.visit.section)
    if history.BOOK_START in marks or after.game.status == "won":
        from turnto.session import milestones

        milestones.keep_checkpoint(session, "entered" if history.BOOK_START in marks else "won")


def _marks(action: Action, before: Context, after: Context) -> str:
    """What kind of moment this is, for finding it again in the history."""
    kinds, marks = {event.kind for event in after.events}, ""
    if "arrival" in kinds:
        marks += history.ARRIVAL
    if "outcome" in kinds:
        marks += history.FIGHT_END
    if before.game.creation and not after.game.creation:
        marks += history.BOOK_START + history.FRESH_START
    elif action.verb is Verb.GOTO or (action.verb is Verb.ENEMY and not before.in_melee):
        marks += history.FRESH_START
    elif action.verb is Verb.TURN and choices.is_a_fork(before):
        marks += history.BRANCH
    return marks
