"""What a waiting step asks of the player, and the options that a section offers besides."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.book.script import THROWN_OR_ASKED, Ask, Bet, Meal, Roll, Step
from turnto.rules import chart, meals, pack, purse, steps, throws
from turnto.rules.action import Action, Offered, Place, Verb
from turnto.rules.combat.systems import system_of
from turnto.rules.conditions import holds, why_not
from turnto.rules.context import Context


def offers(context: Context) -> Iterator[Offered]:
    step = context.waiting
    if step and step.meal:
        yield _starving(context, step.meal, partial(steps.settle, context))
    elif step and step.give_up:
        to_go = f" ({step.give_up.count} must go)" if step.give_up.count > 1 else ""
        for name in dict.fromkeys(steps.forfeits(context, step)):
            run = partial(_give_up, context, name)
            yield Offered(Action(Verb.DROP, name), f"Give up {name}{to_go}", "prompt", run, subject=name, costly=True)
    elif step and step.suspend:
        for name in filter(context.knows, context.hero.disciplines):
            label, run = f"Give up {name} for this book", partial(_suspend, context, name)
            yield Offered(Action(Verb.DROP, name), label, "prompt", run, subject=name, costly=True)
    elif step:
        yield _prompt(context, step)
    yield from _options(context)
    if context.by_hand and not context.in_melee:
        yield from _unprompted(context)


def waiting_for(context: Context) -> str | None:
    """Why the choices are shut for now."""
    step = context.waiting
    if step is None:
        return "Finish the fight first." if context.fighting else None
    asked = {"meal": "Eat or go hungry", "give_up": "Choose what to lose", "bet": "Name a sum", "ask": "Answer"}
    asked["suspend"] = asked["give_up"]
    return f"{asked.get(step.verb, 'Roll')} first."


def _prompt(context: Context, step: Step) -> Offered:
    if step.bet:
        least, most = steps.stakes(context, step)
        poor = f"Needs {purse.money(context, least, step.bet.coin)}." if most < least else None
        label, limits = f"Name a sum of {purse.name_of(context, step.bet.coin)}", (least, max(least, most))
        return Offered(Action(Verb.BET), label, "prompt", partial(_bet, context, step.bet), poor, input=limits)
    if step.ask:
        limits = (step.ask.min, step.ask.max)
        label = f"Give a number: {step.why}" if step.why else "Give a number"
        return Offered(Action(Verb.ANSWER), label, "prompt", partial(_answer, context, step.ask), input=limits)
    if step.test:
        label = f"Test your {context.rules.name_of(step.test)}"
        return Offered(Action(Verb.ROLL), label, "prompt", partial(_test, context, step.test), subject=step.test)
    assert step.roll is not None
    return Offered(
        Action(Verb.ROLL), f"Roll: {step.why}" if step.why else "Roll", "prompt", partial(_roll, context, step.roll)
    )


def _roll(context: Context, roll: Roll) -> None:
    throws.roll(context, roll, steps.settle(context).why)


def _test(context: Context, score: str) -> None:
    steps.settle(context)
    context.visit.lucky = throws.test_score(context, score)


def _bet(context: Context, bet: Bet, stake: int) -> None:
    why = steps.settle(context).why
    context.visit.values["bet"] = stake
    if bet.coin in context.hero.scores:
        chart.change_score(context, bet.coin, -stake, why or "your choice")
    else:
        purse.pay(context, stake, bet.coin, bet.accepts, why or "your choice")


def _answer(context: Context, ask: Ask, number: int) -> None:
    visit = context.visit
    answers = [choice.to for choice in context.section.choices if choice.answer]
    visit.values["answer"] = number
    visit.answered = "right" if number in answers else "wrong"
    if len(set(answers)) > 1 and number in answers:
        # A book may give a near miss a section of its own, so only the story can say which this is.
        context.say("info", f"You answer {number}")
    else:
        context.say("info", f"You answer {number}, which is {visit.answered}" if answers else f"You choose {number}")
    if visit.answered == "right" or not ask.until_right:
        steps.settle(context)


def _give_up(context: Context, name: str) -> None:
    visit = context.visit
    queue = visit.aside or visit.todo
    step = queue.pop(0)
    assert step.give_up is not None
    pack.forfeit(context, pack.with_stacks(context, [name]), step.why, step.stash)
    if step.give_up.count > 1:
        queue.insert(0, step.changed(give_up=step.give_up.model_copy(update={"count": step.give_up.count - 1})))


def _suspend(context: Context, discipline: str) -> None:
    context.hero.suspended.append(discipline)
    context.say("loss", f"You cannot use {discipline} for the rest of this book", steps.settle(context).why)


def _starving(context: Context, meal: Meal, settle: Callable[[], object]) -> Offered:
    loss = meals.hunger(context, meal)

    def starve() -> None:
        settle()
        meals.go_hungry(context, meal)

    label = f"Go hungry (-{loss} {context.rules.name_of(context.rules.health)})" if loss else "Go hungry"
    fatal = "Hunger will kill you." if loss >= context.health else ""
    return Offered(
        Action(Verb.STARVE), label, "prompt" if context.waiting else "item", starve, warning=fatal, costly=True
    )


def _options(context: Context) -> Iterator[Offered]:
    visit = context.visit
    verbs_in_use = set()
    for place, option in enumerate(context.section.options):
        if option.once and place in visit.options_taken:
            continue
        first = option.do[0]
        opens_with_prompt = first.verb in THROWN_OR_ASKED and not first.if_ and not (first.roll and first.roll.auto)
        offered = Offered(Action(Verb.CHOOSE, numbers=(place + 1,)), option.text, "option", lambda: None)
        if opens_with_prompt:
            if context.waiting:
                continue
            prompt = _prompt(context, first)
            offered.run, offered.input, offered.reason = prompt.run, prompt.input, prompt.reason
            offered.subject = prompt.subject
            if prompt.action.verb not in verbs_in_use:
                offered.action = prompt.action
                verbs_in_use.add(prompt.action.verb)
        if option.if_ and not holds(context, option.if_):
            offered.reason = option.reason or why_not(context, option.if_)
        elif visit.aside or (not context.by_hand and (context.in_melee or (opens_with_prompt and context.fighting))):
            offered.reason = waiting_for(context)
        offered.run = partial(_take_option, context, place, offered.run)
        yield offered


def _take_option(context: Context, place: int, first_step: Callable[..., object], *number: int) -> None:
    option = context.section.options[place]
    if option.once:
        context.visit.options_taken.append(place)
    steps.run_aside(context, option.do, "your choice" if context.by_hand else "")
    first_step(*number)


def _unprompted(context: Context) -> Iterator[Offered]:
    """What the player may do where the referee cannot know what the book asks."""
    rules = context.rules
    if context.waiting:
        return
    if rules.hunger:
        yield _starving(context, Meal(), lambda: None)
    place: Place = "prompt" if context.on_paper and not context.fighting else "item"
    usual = system_of(rules).usual_dice
    asked = next((one for one in _options(context) if one.action.verb is Verb.ROLL and one.enabled), None)
    if not asked:
        label = "Pick a number" if usual == 1 else "Roll two dice"
        yield Offered(Action(Verb.ROLL), label, place, partial(throws.roll, context, Roll(dice=usual)))
    if usual > 1:
        run = asked.run if asked and _asks_for_one_die(context) else partial(throws.roll, context, Roll())
        yield Offered(Action(Verb.ROLL, numbers=(1,)), "Roll one die", place, run)
    for score, rule in rules.scores.items():
        if rule.test_dice:
            label = f"Test your {rules.name_of(score)}"
            yield Offered(
                Action(Verb.TEST, score), label, place, partial(throws.test_score, context, score), subject=score
            )


def _asks_for_one_die(context: Context) -> bool:
    """Whether the throw that the section's options ask for next is a roll of one die."""
    taken = context.visit.options_taken
    untaken = (option.do[0] for place, option in enumerate(context.section.options) if place not in taken)
    first = next((step for step in untaken if step.roll or step.test), None)
    return bool(first and first.roll and first.roll.dice == 1)
