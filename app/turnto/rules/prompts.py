"""What a waiting step asks of the player, and the options that a section offers besides."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.book.script import THROWN_OR_ASKED, Ask, Meal, Roll, Step
from turnto.rules import chart, meals, pack, steps, throws
from turnto.rules.action import Action, Offered, Place
from turnto.rules.conditions import holds, why_not
from turnto.rules.play import Play


def offers(play: Play) -> Iterator[Offered]:
    step = play.waiting
    if step and step.meal:
        yield _starving(play, step.meal, partial(steps.settle, play))
    elif step and step.give_up:
        to_go = f" ({step.give_up.count} must go)" * (step.give_up.count > 1)
        for name in dict.fromkeys(steps.forfeits(play, step)):
            run = partial(_give_up, play, name)
            yield Offered(Action("drop", name), f"Give up {name}{to_go}", "prompt", run, subject=name)
    elif step:
        yield _prompt(play, step)
    yield from _options(play)
    if play.by_hand and not play.in_melee:
        yield from _unprompted(play)


def waiting_for(play: Play) -> str | None:
    """Why the choices are shut for now."""
    step = play.waiting
    if step is None:
        return "Finish the fight first." if play.fighting else None
    asked = {"meal": "Eat or go hungry", "give_up": "Choose what to lose", "bet": "Name a sum", "ask": "Answer"}
    return f"{asked.get(step.verb, 'Roll')} first."


def _prompt(play: Play, step: Step) -> Offered:
    if step.bet:
        least, most = steps.stakes(play, step)
        poor = f"Needs {chart.money(play, least)}." if most < least else None
        label = f"Name a sum of {play.rules.gold_name}"
        return Offered(Action("bet"), label, "prompt", partial(_bet, play), poor, input=(least, max(least, most)))
    if step.ask:
        limits = (step.ask.min, step.ask.max)
        label = f"Give a number: {step.why}" if step.why else "Give a number"
        return Offered(Action("answer"), label, "prompt", partial(_answer, play, step.ask), input=limits)
    if step.test:
        label = f"Test your {play.rules.name_of(step.test)}"
        return Offered(Action("roll"), label, "prompt", partial(_test, play, step.test), subject=step.test)
    assert step.roll is not None
    return Offered(
        Action("roll"), f"Roll: {step.why}" if step.why else "Roll", "prompt", partial(_roll, play, step.roll)
    )


def _roll(play: Play, roll: Roll) -> None:
    throws.roll(play, roll, steps.settle(play).why)


def _test(play: Play, score: str) -> None:
    steps.settle(play)
    play.game.visit.lucky = throws.test_score(play, score)


def _bet(play: Play, stake: int) -> None:
    why = steps.settle(play).why
    play.game.visit.values["bet"] = stake
    chart.change_gold(play, -stake, why or "your choice")


def _answer(play: Play, ask: Ask, number: int) -> None:
    visit = play.game.visit
    answers = [choice.to for choice in play.section.choices if choice.answer]
    visit.values["answer"] = number
    visit.answered = "right" if number in answers else "wrong"
    play.say("info", f"You answer {number}, which is {visit.answered}" if answers else f"You choose {number}")
    if visit.answered == "right" or not ask.until_right:
        steps.settle(play)


def _give_up(play: Play, name: str) -> None:
    visit = play.game.visit
    queue = visit.aside or visit.todo
    step = queue.pop(0)
    assert step.give_up is not None
    pack.forfeit(play, [name], step.why, step.stash)
    if step.give_up.count > 1:
        queue.insert(0, step.changed(give_up=step.give_up.model_copy(update={"count": step.give_up.count - 1})))


def _starving(play: Play, meal: Meal, settle: Callable[[], object]) -> Offered:
    loss = meals.hunger(play, meal)

    def starve() -> None:
        settle()
        chart.change_score(play, play.rules.health, -loss, "hunger")

    label = f"Go hungry (-{loss} {play.rules.name_of(play.rules.health)})"
    fatal = "Hunger will kill you." * (loss >= play.health)
    return Offered(Action("starve"), label, "prompt" if play.waiting else "item", starve, warning=fatal)


def _options(play: Play) -> Iterator[Offered]:
    visit = play.game.visit
    verbs_in_use = set()
    for place, option in enumerate(play.section.options):
        if option.once and place in visit.options_taken:
            continue
        first = option.do[0]
        opens_with_prompt = first.verb in THROWN_OR_ASKED and not first.if_ and not (first.roll and first.roll.auto)
        offered = Offered(Action("choose", str(place + 1)), option.text, "option", lambda: None)
        if opens_with_prompt:
            if play.waiting:
                continue
            prompt = _prompt(play, first)
            offered.run, offered.input, offered.reason = prompt.run, prompt.input, prompt.reason
            offered.subject = prompt.subject
            if prompt.action.verb not in verbs_in_use:
                offered.action = prompt.action
                verbs_in_use.add(prompt.action.verb)
        if option.if_ and not holds(play, option.if_):
            offered.reason = option.reason or why_not(play, option.if_)
        elif visit.aside or (not play.by_hand and (play.in_melee or (opens_with_prompt and play.fighting))):
            offered.reason = waiting_for(play)
        offered.run = partial(_take_option, play, place, offered.run)
        yield offered


def _take_option(play: Play, place: int, first_step: Callable[..., object], *number: int) -> None:
    option = play.section.options[place]
    if option.once:
        play.game.visit.options_taken.append(place)
    steps.run_aside(play, option.do, "your choice" if play.by_hand else "")
    first_step(*number)


def _unprompted(play: Play) -> Iterator[Offered]:
    """What the player may do where the referee cannot know what the book asks."""
    rules = play.rules
    if play.waiting:
        return
    if rules.hunger:
        yield _starving(play, Meal(), lambda: None)
    place: Place = "prompt" if play.on_paper and not play.fighting else "item"
    usual = 1 if rules.combat == "table" else 2
    if not any(offered.action.verb == "roll" for offered in _options(play)):
        label = "Pick a number" if usual == 1 else "Roll two dice"
        yield Offered(Action("roll"), label, place, partial(throws.roll, play, Roll(dice=usual)))
    if usual > 1:
        yield Offered(Action("roll", "1"), "Roll one die", place, partial(throws.roll, play, Roll()))
    for score, rule in rules.scores.items():
        if rule.test_dice:
            label = f"Test your {rules.name_of(score)}"
            yield Offered(Action("test", score), label, place, partial(throws.test_score, play, score), subject=score)
