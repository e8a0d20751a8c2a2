"""The commands with which the player overrules the referee. They work in every book, so no one is ever stuck."""

from collections.abc import Callable

from turnto.book.base import MAX_COUNT, MAX_FIGURE, MAX_FOES, MAX_SECTION_NUMBER
from turnto.book.model import Item
from turnto.book.script import Encounter, Foe, Meal, Step
from turnto.errors import Refused
from turnto.rules import chart, choices, ignoring, item_effects, meals, pack, progression, purse, steps
from turnto.rules.action import NO_HUNTING, Action, Verb
from turnto.rules.combat import fight
from turnto.rules.context import Context
from turnto.rules.naming import coin_named, discipline_and_weapon, one_of, score_named
from turnto.words import base_name, fold, listed

MAX_NAME = 60
WHY = "by hand"


def _in_range(number: int, what: str, low: int, high: int) -> int:
    if not low <= number <= high:
        raise Refused(f"{what} must be from {low} to {high}.")
    return number


def _checked_name(text: str, what: str) -> str:
    if not 0 < len(text) <= MAX_NAME:
        raise Refused(f"{what} needs a name of up to {MAX_NAME} characters.")
    return text


def _counted_item(context: Context, name: str) -> str | None:
    """The item that a name such as `arrows` or `meals` counts, unless a score is called so."""
    rules = context.rules
    counted = {key: item for key, item in (rules.ammunition | {"meals": "Meal"}).items() if key not in rules.scores}
    return next((item for key, item in counted.items() if fold(name) in (fold(key), fold(item))), None)


def _set(context: Context, action: Action) -> None:
    wanted, *initial = action.numbers
    if (coin := coin_named(context, action.name)) and not initial:
        _set_coins(context, coin, wanted)
    elif item := _counted_item(context, action.name):
        _set_count(context, item, wanted)
    else:
        score = score_named(context, action.name)
        if initial:
            _set_initial(context, score, initial[0])
        _set_score(context, score, wanted)


def _change(context: Context, action: Action) -> None:
    """A change that would pass a limit stops at it."""

    def within_limits(name: str, now: int, least: int, most: int) -> int:
        reached = max(least, min(now + action.number, most))
        if reached != now + action.number:
            stops.append(f"{name} can go no {'higher' if action.number > 0 else 'lower'} than {reached}")
        return reached

    stops: list[str] = []
    if coin := coin_named(context, action.name):
        had = purse.held(context, coin)
        count = within_limits(purse.name_of(context, coin), had, 0, had + purse.room_for(context, coin))
        _set_coins(context, coin, count)
    elif item := _counted_item(context, action.name):
        count = within_limits(f"{item}s", context.hero.items.count(item), 0, _most_carried(context, item))
        _set_count(context, item, count)
    else:
        score = score_named(context, action.name)
        least = 1 if score == context.rules.health and context.game.creation else 0
        now, most = context.hero.scores[score].current, chart.limit(context, score)
        _set_score(context, score, within_limits(context.rules.name_of(score), now, least, most))
    # A score that moves tells its own story, and a death needs no footnote.
    if stops and (coin or item or not context.events):
        context.say("info", stops[0])


def _most_carried(context: Context, name: str) -> int:
    trial = context.copy()
    while trial.hero.items.count(name) < MAX_COUNT and not pack.no_room(trial, name):
        trial.hero.items.append(name)
    return trial.hero.items.count(name)


def _set_coins(context: Context, coin: str, count: int) -> None:
    had, usual_limit = purse.held(context, coin), context.rules.max_gold
    _in_range(count, purse.name_of(context, coin), 0, had + purse.room_for(context, coin))
    purse.change(context, count - had, WHY, coin)
    if usual_limit is not None and purse.worth(context) > usual_limit:
        context.say("info", f"Over the usual limit of {purse.money(context, usual_limit)}")


def _set_count(context: Context, name: str, count: int) -> None:
    more = _in_range(count, f"The number of {name}s", 0, MAX_COUNT) - context.hero.items.count(name)
    pack.forfeit(context, [name] * -more, WHY)
    pack.receive(context, [name] * more, WHY)
    if context.hero.items.count(name) < count:
        raise Refused(pack.no_room(context, name))


def _set_initial(context: Context, score: str, initial: int) -> None:
    shown, least = context.rules.name_of(score), 1 if score == context.rules.health else 0
    context.hero.scores[score].initial = _in_range(initial, f"Initial {shown}", least, MAX_FIGURE)
    context.say("hand", f"Your initial {shown} is {initial}", WHY)


def _set_score(context: Context, score: str, wanted: int) -> None:
    shown = context.rules.name_of(score)
    _in_range(wanted, shown, 0, chart.limit(context, score))
    if not wanted and score == context.rules.health and context.game.creation:
        raise Refused(f"A hero needs some {shown} to begin.")
    chart.change_score(context, score, wanted - context.hero.scores[score].current, WHY)


def known_items(context: Context) -> list[str]:
    """Every item that the book, the rules or the hero has a name for."""
    given = [name for section in context.book.sections.values() for step in section.steps() for name in step.gives]
    return [*context.book.items, *context.hero.lore, *context.rules.items, *given, *context.hero.items]


def _add(context: Context, action: Action) -> None:
    typed, kind, known = _checked_name(action.name, "An item"), action.other, known_items(context)
    same = [other for other in known if fold(other) == fold(typed)]
    same += [other for other in known if fold(base_name(other)) == fold(typed)]
    name = same[0] if same else typed
    if kind and context.item(name).kind != kind:
        if same:
            raise Refused(f"{name} is already known as a {context.item(name).kind} item.")
        context.define(name, Item.model_validate({"kind": kind}))
    if reason := pack.no_room(context, name):
        raise Refused(reason)
    pack.receive(context, [name], WHY)
    if advice := _how_to_count(context, name, "+"):
        context.say("info", f"That is one item called ‘{name}’.{advice.removesuffix('.')}")


def _remove(context: Context, action: Action) -> None:
    missing = f"You have no ‘{action.name}’.{_how_to_count(context, action.name, '-')}"
    pack.forfeit(context, [one_of(action.name, context.hero.items, missing)], WHY)


def _how_to_count(context: Context, typed: str, sign: str) -> str:
    """Advice for one who gives a sum, such as `5 gold` or `meals 2`, in place of an item's name."""
    name = typed.strip("0123456789+- ")
    number = typed.replace(name, "").strip("+- ")
    if coin_named(context, name) or (number and _counted_item(context, name)):
        return f" To count {name}, say `change {name} {sign}{number or 'N'}`."
    return ""


def _learn(context: Context, action: Action) -> None:
    hero, known = context.hero, context.rules.disciplines
    typed, weapon = discipline_and_weapon(context, _checked_name(action.name, "A discipline"))
    if former := next((name for name in context.rules.former_disciplines if fold(name) == fold(typed)), None):
        if former in hero.former_disciplines:
            raise Refused(f"You already have {former}.")
        hero.former_disciplines.append(former)
        context.say("hand", f"You have {former} from earlier books", WHY)
        return
    if context.rules.enforced:
        unknown = f"The disciplines are {listed(known)}." if known else "These rules have no disciplines."
        name = one_of(typed, known, unknown)
    else:
        name = next((other for other in (*known, *hero.disciplines) if fold(other) == fold(typed)), typed)
    if name in hero.disciplines and (weapon is None or weapon in context.weapons_of(name)):
        raise Refused(f"You already have {context.full_name(name)}.")
    progression.learn(context, name, weapon)


def _forget(context: Context, action: Action) -> None:
    hero, creation = context.hero, context.game.creation
    shown = {context.full_name(name): name for name in (*hero.disciplines, *hero.former_disciplines)}
    name = shown[one_of(action.name, shown, f"You have no discipline called ‘{action.name}’.")]
    if creation and name in hero.disciplines[: creation.known]:
        creation.known -= 1
        creation.mastered.pop(name, None)
    context.say("hand", f"You forget {name}", WHY)
    progression.forget(context, name)
    progression.drop_unused_lot(context)


def section_number(context: Context, number: int) -> int:
    """The number, if the hero can be sent there."""
    _in_range(number, "The section", 0, MAX_SECTION_NUMBER)
    if not context.on_paper and number not in context.book.sections:
        raise Refused(f"The book has no section {number}.")
    return number


def _goto(context: Context, action: Action) -> None:
    choices.arrive(context, section_number(context, action.number))


def _enemy(context: Context, action: Action) -> None:
    rules, (skill, health) = context.rules, action.numbers
    foe = Foe(
        skill=_in_range(skill, f"The foe's {rules.name_of(rules.skill)}", 0, MAX_FIGURE),
        health=_in_range(health, f"The foe's {rules.name_of(rules.health)}", 1, MAX_FIGURE),
        name=_checked_name(action.name or "Foe", "A foe"),
    )
    if going := context.fighting:
        if len(going.health) >= MAX_FOES:
            raise Refused(f"A fight can have up to {MAX_FOES} foes.")
        going.encounter = going.encounter.model_copy(update={"foes": (*going.encounter.foes, foe)})
        going.health.append(foe.health)
        context.say("fight", f"You also face {foe.name}", WHY)
    else:
        context.visit.boost = None
        fight.begin(context, Encounter(foes=(foe,), together=True), by_hand=True)


def _bonus(context: Context, action: Action) -> None:
    by = _in_range(action.number, "The bonus", -MAX_FIGURE, MAX_FIGURE)
    if not context.fighting:
        raise Refused("There is no fight.")
    context.fighting.bonus += by
    context.say("hand", f"{context.rules.name_of(context.rules.skill)} {by:+} for this fight", WHY)


def _meal(context: Context, action: Action) -> None:
    """Calls for a Meal, as a refereed section would."""
    if context.in_melee:
        raise Refused("Finish the fight first.")
    if meals.is_due(context):
        raise Refused("A Meal is due already. Say `eat` or `starve`.")
    hunger = _in_range(action.number, "The loss", 0, MAX_FIGURE) if action.numbers else None
    context.say("hand", "A Meal is due", WHY)
    steps.run_aside(context, [Step(meal=Meal(hunger=hunger, hunting=action.name != NO_HUNTING))])


def _end(context: Context, action: Action) -> None:
    word = one_of(action.name, ["dead", "death", "won", "victory"], "Say how it ends: end dead, or end won.")
    chart.end(context, "death" if word in ("dead", "death") else "victory")


ON_THE_CHART: dict[Verb, Callable[[Context, Action], None]] = {
    Verb.SET: _set,
    Verb.CHANGE: _change,
    Verb.ADD: _add,
    Verb.REMOVE: _remove,
    Verb.LEARN: _learn,
    Verb.FORGET: _forget,
    Verb.EFFECT: item_effects.set_effect,
    Verb.DOSES: item_effects.set_doses,
}
COMMANDS = ON_THE_CHART | {
    Verb.GOTO: _goto,
    Verb.ENEMY: _enemy,
    Verb.BONUS: _bonus,
    Verb.END: _end,
    Verb.MEAL: _meal,
    Verb.IGNORE: ignoring.ignore,
}
