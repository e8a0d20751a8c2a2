"""The commands with which the player overrules the referee. They work in every book, so no one is ever stuck."""

import re
from collections.abc import Callable, Iterable

from turnto.book.base import MAX_FIGURE, MAX_FOES, MAX_SECTION_NUMBER
from turnto.book.model import Item
from turnto.book.script import Encounter, Foe
from turnto.errors import Refused
from turnto.rules import chart, choices, creation, fight, pack
from turnto.rules.action import whole_number
from turnto.rules.context import Context
from turnto.rules.throws import score_named
from turnto.words import base_name, fold, listed, matches

MAX_NAME = 60


def one_of(wanted: str, names: Iterable[str], otherwise: str) -> str:
    found = matches(wanted, names)
    if len({fold(base_name(name)) for name in found}) > 1:
        raise Refused(f"‘{wanted}’ could be {listed(found, 'or')}.")
    if not found:
        raise Refused(otherwise)
    return found[0]


def _in_range(text: str, what: str, low: int, high: int) -> int:
    number = whole_number(text, what)
    if not low <= number <= high:
        raise Refused(f"{what} must be from {low} to {high}.")
    return number


def _name(text: str, what: str) -> str:
    if not 0 < len(text) <= MAX_NAME:
        raise Refused(f"{what} needs a name of up to {MAX_NAME} characters.")
    return text


def _set(context: Context, argument: str) -> None:
    words = argument.split()
    first = next((place for place, word in enumerate(words) if re.match(r"[-+−]?\d", word)), 0)
    name, figures = " ".join(words[:first]), words[first:]
    if not first or len(figures) > 2:
        raise Refused("Say what to set and to what, such as: set gold 12")
    if _is_gold(context, name) and len(figures) == 1:
        gold = _in_range(figures[0], context.rules.gold_name, 0, chart.purse_limit(context))
        chart.change_gold(context, gold - context.game.hero.gold, "by hand")
        if context.rules.max_gold is not None and gold > context.rules.max_gold:
            context.say("info", f"Over the usual limit of {chart.money(context, context.rules.max_gold)}")
        return
    score = score_named(context, name)
    held, shown = context.game.hero.scores[score], context.rules.name_of(score)
    if len(figures) == 2:
        held.initial = _in_range(figures[1], f"Initial {shown}", int(score == context.rules.health), MAX_FIGURE)
        context.say("hand", f"Your initial {shown} is {held.initial}", "by hand")
    wanted = _in_range(figures[0], shown, 0, chart.ceiling(context, score))
    if not wanted and score == context.rules.health and context.game.creation:
        raise Refused(f"A hero needs some {shown} to begin.")
    chart.change_score(context, score, wanted - held.current, "by hand")


def _is_gold(context: Context, name: str) -> bool:
    return fold(name) in ("gold", fold(context.rules.gold_name))


def _change(context: Context, argument: str) -> None:
    name, _, figure = argument.rpartition(" ")
    by = _in_range(figure, "The change", -MAX_FIGURE, MAX_FIGURE)
    if _is_gold(context, name):
        _set(context, f"gold {context.game.hero.gold + by}")
    else:
        score = score_named(context, name)
        _set(
            context,
            f"{score} {max(0, min(context.game.hero.scores[score].current + by, chart.ceiling(context, score)))}",
        )


def known_items(context: Context) -> list[str]:
    steps = [step for section in context.book.sections.values() for step in section.steps()]
    given = [name for step in steps for name in step.gives]
    return [*context.book.items, *context.game.hero.lore, *context.rules.items, *given, *context.game.hero.items]


def _add(context: Context, argument: str) -> None:
    found = re.fullmatch(r"(?i)(.+) as (weapon|special|backpack)", argument)
    name = _name(found[1] if found else argument, "An item")
    known = known_items(context)
    same = [other for other in known if fold(other) == fold(name)]
    same += [other for other in known if fold(base_name(other)) == fold(name)]
    name = same[0] if same else name
    if found and context.item(name).kind != found[2].lower():
        if same:
            raise Refused(f"{name} is already known as a {context.item(name).kind} item.")
        context.define(name, Item.model_validate({"kind": found[2].lower()}))
    if reason := pack.no_room(context, name):
        raise Refused(reason)
    pack.receive(context, [name], "by hand")


def _remove(context: Context, argument: str) -> None:
    pack.forfeit(context, [one_of(argument, context.game.hero.items, f"You have no ‘{argument}’.")], "by hand")


def _learn(context: Context, argument: str) -> None:
    hero, known = context.game.hero, context.rules.disciplines
    name, weapon = _name(argument, "A discipline"), None
    words = re.findall(r"[^\s()_-]+", argument)
    for cut in range(1, len(words)):
        skills = matches(" ".join(words[:cut]), [name for name, rule in known.items() if rule.weapons])
        if skills and (weapons := matches(" ".join(words[cut:]), known[skills[0]].weapons)):
            name, weapon = skills[0], one_of(" ".join(words[cut:]), weapons, "")
    if context.book.own_rules:
        name = next((other for other in (*known, *hero.disciplines) if fold(other) == fold(name)), name)
    else:
        name = one_of(
            name, known, f"The disciplines are {listed(known)}." if known else "These rules have no disciplines."
        )
    if name in hero.disciplines:
        if weapon in (None, hero.skilled_weapon):
            raise Refused(f"You already have {context.full_name(name)}.")
        hero.disciplines.remove(name)
    hero.skilled_weapon = weapon or hero.skilled_weapon
    creation.learn(context, name)


def _forget(context: Context, argument: str) -> None:
    hero = context.game.hero
    shown = {context.full_name(name): name for name in hero.disciplines}
    name = shown[one_of(argument, shown, f"You have no discipline called ‘{argument}’.")]
    if context.game.creation and hero.disciplines.index(name) < context.game.creation.known:
        context.game.creation.known -= 1
    hero.disciplines.remove(name)
    if not any(rule.weapons for rule in context.disciplines.values()):
        hero.skilled_weapon = None
    context.say("hand", f"You forget {name}", "by hand")


def section_number(context: Context, argument: str) -> int:
    number = _in_range(argument, "The section", 0, MAX_SECTION_NUMBER)
    if not context.on_paper and number not in context.book.sections:
        raise Refused(f"The book has no section {number}.")
    return number


def _goto(context: Context, argument: str) -> None:
    choices.arrive(context, section_number(context, argument))


def _enemy(context: Context, argument: str) -> None:
    words = argument.split(maxsplit=2)
    if len(words) < 2:
        raise Refused("Give the foe's two scores and then its name, such as: enemy 8 10 Troll")
    foe = Foe(
        skill=_in_range(words[0], f"The foe's {context.rules.name_of(context.rules.skill)}", 0, MAX_FIGURE),
        health=_in_range(words[1], f"The foe's {context.rules.name_of(context.rules.health)}", 1, MAX_FIGURE),
        name=_name(words[2], "A foe") if words[2:] else "Foe",
    )
    if going := context.fighting:
        if len(going.health) >= MAX_FOES:
            raise Refused(f"A fight can have up to {MAX_FOES} foes.")
        going.encounter = going.encounter.model_copy(update={"foes": (*going.encounter.foes, foe)})
        going.health.append(foe.health)
        context.say("fight", f"{foe.name} joins the fight", "by hand")
    else:
        context.game.visit.boost = None
        fight.begin(context, Encounter(foes=(foe,), together=True), by_hand=True)


def _bonus(context: Context, argument: str) -> None:
    by = _in_range(argument, "The bonus", -MAX_FIGURE, MAX_FIGURE)
    if not context.fighting:
        raise Refused("There is no fight.")
    context.fighting.bonus += by
    context.say("hand", f"{context.rules.name_of(context.rules.skill)} {by:+} for this fight", "by hand")


def _end(context: Context, argument: str) -> None:
    word = one_of(argument, ["dead", "death", "won", "victory"], "Say how it ends: end dead, or end won.")
    chart.end(context, "death" if word in ("dead", "death") else "victory")


ON_THE_CHART: dict[str, Callable[[Context, str], None]] = {
    "set": _set,
    "change": _change,
    "add": _add,
    "remove": _remove,
    "learn": _learn,
    "forget": _forget,
}
COMMANDS = ON_THE_CHART | {"goto": _goto, "enemy": _enemy, "bonus": _bonus, "end": _end}
