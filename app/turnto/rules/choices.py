"""Which choices are open, and leaving one section for another."""

from collections.abc import Iterator
from functools import partial

from turnto.book.compass import way_of
from turnto.book.model import Choice
from turnto.book.script import THROWN_OR_ASKED, Step
from turnto.rules import chart, progression, purse, steps, visits
from turnto.rules.action import Action, Offered, Place, Verb
from turnto.rules.conditions import holds, why_not
from turnto.rules.context import Context
from turnto.rules.prompts import waiting_for
from turnto.state import Visit
from turnto.words import fold, listed

_AFTER = {"won": "you win", "evaded": "you evade", "stopped": "the fight is cut short", "lost": "you lose"}


def offers(context: Context) -> Iterator[Offered]:
    unfought = "The fight here has not been fought." if context.by_hand and context.fighting else ""
    waiting = waiting_for(context)
    for choice, reason in _judged(context):
        bare = f"Turn to {choice.to}."
        way = way_of(context.book, context.section, choice)
        direction = choice.direction or next(iter(way), None)
        yield Offered(
            Action(Verb.TURN, numbers=(choice.to,)),
            choice.text or bare,
            "choice",
            partial(leave, context, choice),
            reason,
            warning=unfought,
            worded=fold(choice.text or bare) != fold(bare),
            hint=choice.hint,
            waiting=reason is not None and reason == waiting,
            way=way,
            direction=direction,
            spends=_spent_by(context, choice) if direction and not reason else "",
        )
    if context.by_hand and _has_no_way_on(context):
        place: Place = "item" if context.on_paper else "option"
        yield Offered(Action(Verb.END, "dead"), "This is a death", place, partial(chart.end, context, "death"))
        yield Offered(Action(Verb.END, "won"), "This is the victory", place, partial(chart.end, context, "victory"))


def _spent_by(context: Context, choice: Choice) -> str:
    """What an open choice uses up: its price, what it loses, and what it asks for that the next section takes.

    Any other loss in the next section is the story's surprise, and is not told.
    """
    asked_for = choice.if_.has if choice.if_ else ()
    ahead = context.book.sections[choice.to].do
    lost = [name for step in choice.do for name in step.lose or () if name in context.hero.items]
    lost += [name for step in ahead for name in step.lose or () if name in asked_for]
    price = [f"{choice.pay} {choice.coin}"] if choice.pay else []
    spent = [*price, *(f"your {name}" for name in dict.fromkeys(lost))]
    return f"That way costs {listed(spent, 'and')}." if spent else ""


def _has_no_way_on(context: Context) -> bool:
    if context.game.status != "playing" or context.in_melee:
        return False
    # A hero who cannot answer a puzzle has no way on either, nor has one whom the dice have left no link.
    return not any(
        choice.to in context.book.sections and not choice.answer and not _is_ruled_out_by_a_roll(context, choice)
        for choice in context.section.choices
    )


def _hangs_on_a_roll(context: Context, choice: Choice) -> set[str]:
    """The values that the choice reads and that the roll of one of the section's options sets."""
    if not (choice.if_ and context.by_hand):
        return set()
    rolls = [step.roll for option in context.section.options for step in option.do if step.roll]
    read = {name for part in choice.if_.parts() for _, name, _ in part.comparisons}
    return read.intersection(name for roll in rolls for name in (roll.as_, roll.double_as))


def _is_ruled_out_by_a_roll(context: Context, choice: Choice) -> bool:
    rolled = _hangs_on_a_roll(context, choice) & context.visit.values.keys()
    return bool(rolled) and not holds(context, choice.if_)


def ending_may_be_wrong(context: Context) -> bool:
    """Whether the game has ended only because an importer took this section for an ending."""
    return bool(context.game.ending and context.by_hand and context.section.ending and context.health)


def is_a_fork(context: Context) -> bool:
    """Whether the hero can go more than one way from here. On paper there is no telling, so he may."""
    return context.on_paper or len(open_targets(context)) > 1


def sent_on(context: Context) -> str | None:
    """Why a waiting roll or fight is shut: the book sends the hero elsewhere in its place."""
    if not any(choice.instead and choice.forced for choice in context.section.choices):
        return None
    sent = (choice for choice, reason in _judged(context) if choice.instead and choice.forced and not reason)
    return next((f"The book sends you to {choice.to}." for choice in sent), None)


def _judged(context: Context) -> Iterator[tuple[Choice, str | None]]:
    """Each choice that is shown, with the reason if it is shut."""
    visit = context.visit
    forced, waiting = None, waiting_for(context)
    for choice in context.section.choices:
        if choice.answer and visit.values.get("answer") != choice.to:
            continue
        if choice.hidden and not holds(context, choice.if_):
            continue
        reason = _why_shut(context, choice, waiting)
        if not reason and forced and not choice.always:
            reason = f"The book sends you to {forced.to}."
        if not reason and choice.forced and not _is_in_doubt(context, choice):
            forced = forced or choice
        yield choice, reason


def _why_shut(context: Context, choice: Choice, waiting: str | None) -> str | None:
    game = context.game
    if game.ending:
        return "The game is over."
    if choice.to not in context.book.sections:
        return f"The book has no section {choice.to}."
    if reason := _too_soon_or_late(context, choice, waiting):
        return reason
    if _hangs_on_a_roll(context, choice) - context.visit.values.keys():
        return "Roll first."
    if choice.if_ and not holds(context, choice.if_) and not _is_in_doubt(context, choice):
        return choice.reason or why_not(context, choice.if_)
    return purse.why_too_poor(context, choice.pay, choice.coin, choice.accepts) if choice.pay else None


def _is_in_doubt(context: Context, choice: Choice) -> bool:
    """Whether the choice hangs on a part of the hero's past that his save has lost."""
    if not context.hero.forgotten_until:
        return False
    otherwise = context.assuming(**context.assumed)
    otherwise.assumes_forgotten_visits = True
    return holds(otherwise, choice.if_) != holds(context, choice.if_)


def _too_soon_or_late(context: Context, choice: Choice, waiting: str | None) -> str | None:
    visit = context.visit
    if context.by_hand:
        return waiting if context.in_melee or visit.aside else None
    if choice.during:
        if context.fighting:
            return waiting if visit.aside else None
        return "The fight is over." if context.game.fight else waiting
    if choice.instead:
        if visit.begun:
            return "Too late for that."
        step = context.waiting
        return waiting if visit.aside or (step and step.verb not in THROWN_OR_ASKED) else None
    if waiting:
        return (
            f"If {_AFTER[choice.after[0]]}." if context.fighting and choice.after[0] not in ("won", "any") else waiting
        )
    if visit.outcome not in choice.after and "any" not in choice.after:
        return f"Only if {listed((_AFTER[outcome] for outcome in choice.after), 'or')}."
    return None


def open_choice_to(context: Context, target: int) -> Choice | None:
    return next((choice for choice, reason in _judged(context) if choice.to == target and not reason), None)


def open_targets(context: Context) -> tuple[int, ...]:
    """The sections that the hero can turn to now."""
    return tuple(dict.fromkeys(choice.to for choice, reason in _judged(context) if not reason))


def pay_for(context: Context, choice: Choice) -> None:
    """Gives up what is still waiting in the section, and does what the choice itself costs or gives."""
    context.visit.todo, context.visit.piles = [], []
    if context.fighting:
        context.game.fight = None
    if choice.pay or choice.do:
        purse.pay(context, choice.pay, choice.coin, choice.accepts, "paid")
        steps.run_aside(context, choice.do)
        steps.proceed(context)


def leave(context: Context, choice: Choice) -> None:
    """Takes a choice: pays for it, heals, and arrives where it leads."""
    game, visit = context.game, context.visit
    pay_for(context, choice)
    if game.ending:
        return
    if not visit.fought:
        _heal(context)
    # What the choice itself gave and found no room for comes along, as does what it left for the player to settle.
    arrive(context, choice.to, Visit(section=choice.to, piles=visit.piles, aside=visit.aside))


def _heal(context: Context) -> None:
    """Applies Healing and its like. It is the last thing in a section, so it waits behind a Meal that is due."""
    health, aside = context.rules.health, context.visit.aside
    for name, gain in progression.healing(context).items():
        missing = chart.ceiling(context, health) - context.health
        if gain and aside:
            hurt = {"above": {health: 0}, "below": {health: f"initial_{health}"}}
            aside.append(Step.model_validate({"if": hurt, "change": {health: gain}, "why": name}))
        elif gain and 0 < context.health < chart.ceiling(context, health):
            chart.change_score(context, health, gain, name)
        progression.count_healing(context, name, min(gain, missing))


def arrive(context: Context, number: int, visit: Visit | None = None) -> None:
    """Begins a visit to a section, and does all there that needs no decision."""
    game = context.game
    came_from = None if game.creation else game.visit.section
    game.visit = visit = visit or Visit(section=number)
    game.fight = game.creation = None
    section, here = context.section, f"{number}:"
    visit.came_from = came_from
    visits.record(game.hero, context.book.number, number)
    visit.gone = [entry.removeprefix(here) for entry in game.looted if entry.startswith(here)]
    visit.passages = [name for name, passage in section.passages.items() if holds(context, passage.if_)]
    # Once for each name, or an item that gives another of itself would double at every arrival.
    lasting = {name: each for name in game.hero.items if (each := context.item(name).each_section)}
    visit.todo = [*(step for name, each in lasting.items() for step in steps.with_cause(each, name)), *section.do]
    # Where no referee can tell who meets the ending and who goes on, that is left to the player.
    if section.ending and not (context.by_hand and section.choices):
        visit.todo.append(Step(end=section.ending, after=("any",)))
    context.say("arrival", f"Section {number}")
    if any(_is_in_doubt(context, choice) for choice in section.choices):
        context.say("info", "Your save does not say where you had been before it, so answer this one yourself")
    steps.proceed(context)
    if not context.health:
        chart.end(context, "death")
