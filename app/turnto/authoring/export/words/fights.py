"""A fight's foes and terms, in words."""

from collections.abc import Iterator, Sequence

from turnto.authoring.export.words.conditions import clause
from turnto.authoring.export.words.notes import Note, dice_words, quoted, sentence, span_words, throw_words
from turnto.authoring.export.words.values import adding_words, amount_words, groups_words
from turnto.book.base import UNBOUNDED, bounds
from turnto.book.script import Encounter, Foe, Modifier
from turnto.rules import Context
from turnto.rules.combat.systems import system_of
from turnto.words import counted, listed

_OUTCOMES = {"won": "you win", "evaded": "you evade", "stopped": "the fight is cut short", "lost": "you lose"}
_LOSSES = {
    "hero_loss_times": "multiply the {health} that you lose by {0}",
    "foe_loss_times": "multiply the {health} that the foe loses by {0}",
    "hero_loss_over": "divide the {health} that you lose by {0}, rounding down",
    "foe_loss_over": "divide the {health} that the foe loses by {0}, rounding down",
    "hero_wound": "each blow that hurts you costs {0} more {health}",
    "hero_loss": "you lose an extra {0} {health} each round",
    "foe_loss": "the foe loses an extra {0} {health} each round",
    "drain": "you lose {0} {health} before each round, which is no wound",
    "drain_for_life": "you lose {0} {health} before each round, and as much from your initial {health}",
    "wounds_for_life": "your wounds lower your initial {health} too",
}
_NO_LOSS = {"hero_loss_times": "the foe’s blows do you no harm", "foe_loss_times": "your blows do the foe no harm"}


def outcomes_words(outcomes: Sequence[str]) -> str:
    """Such as `if you win or you evade`."""
    if "any" in outcomes:
        return "however the fight ends"
    return f"if {listed((_OUTCOMES[outcome] for outcome in outcomes), 'or')}"


def may_end_unwon(fight: Encounter) -> bool:
    """Whether the hero can come out of it alive without winning."""
    return fight.can_stop or fight.evade_after is not None or not fight.lethal or fight.points is not None


def foe_line(context: Context, foe: Foe) -> str:
    rules = context.rules
    return f"{foe.name} — {rules.name_of(rules.skill)} {foe.skill}, {rules.name_of(rules.health)} {foe.health}"


def fight_note(context: Context, fight: Encounter) -> Note:
    if len(fight.foes) < 2:
        lead = "fight"
    elif fight.together and system_of(context.rules).holds_foes_off:
        lead = "fight these all at once"
    else:
        lead = "fight these one at a time"
    foes = [Note(f"Foe: {foe_line(context, foe)}", role="foe") for foe in fight.foes]
    terms = [sentence(words) for words in (*_start(context, fight), *_ends(context, fight))]
    terms += [sentence(modifier_words(context, one, fight.foes), one.why) for one in fight.modifiers]
    return Note(lead, (*foes, *map(Note, terms)))


def _start(context: Context, fight: Encounter) -> Iterator[str]:
    health = context.rules.name_of(context.rules.health)
    yield from (f"each wound from {foe.name} costs {foe.damage}" for foe in fight.foes if foe.damage is not None)
    if fight.continues:
        places = listed((f"section {number}" for number in fight.continues), "or")
        yield f"if your last fight was that of {places}, its foes keep their wounds"
    if fight.foe_health is not None:
        yield f"each foe begins with this much {health} instead: {amount_words(context, fight.foe_health)}"
    if fight.tags:
        yield f"this fight counts as {quoted(fight.tags)}"
    if not fight.potions:
        yield "there is no time to drink anything first"
    if fight.points:
        yield f"you fight with {counted(fight.points, 'point')} in place of your {health}, and with none left you lose"
    if fight.double:
        yield "a double with your present scores fights first, and takes the wounds; if it falls, you fight on"
    if fight.venom is not None:
        throw = throw_words(context.rules, 1)
        yield f"a wound costs you no {health}, but {throw} for each: on {span_words(fight.venom)} you are dead"


def _ends(context: Context, fight: Encounter) -> Iterator[str]:
    health = context.rules.name_of(context.rules.health)
    if fight.evade_after is not None:
        when = f"after {counted(fight.evade_after, 'round')}" if fight.evade_after else "at any time"
        yield f"you may evade {when}{f', if {clause(context, fight.evade_if)}' if fight.evade_if else ''}"
    if fight.win_at_foe_health:
        yield f"you win once the foe’s {health} is down to {fight.win_at_foe_health}"
    stops = []
    if fight.stop_after:
        stops.append(f"if it is not won after {counted(fight.stop_after, 'round')}")
    if fight.stop_at_foe_health:
        stops.append(f"if the foe still stands with its {health} down to {fight.stop_at_foe_health}")
    if fight.stop_at_health:
        stops.append(f"if your {health} is down to {fight.stop_at_health}")
    if fight.stop_on_wound:
        stops.append("as soon as you are wounded, even in its last round")
    if fight.stop_on_pick is not None:
        stops.append(f"with no losses in that round, if you pick {span_words(fight.stop_on_pick)}")
    yield from (f"the fight is cut short {stop}" for stop in stops)
    if not fight.lethal:
        yield f"at no {health} you lose the fight, but live"


def modifier_words(context: Context, modifier: Modifier, foes: Sequence[Foe] = ()) -> str:
    effects = "; ".join(_effects(context, modifier)) or "nothing changes"
    return ", ".join([*_when(context, modifier, foes), effects])


def _when(context: Context, modifier: Modifier, foes: Sequence[Foe]) -> Iterator[str]:
    if modifier.if_:
        yield f"if {clause(context, modifier.if_)}"
    if modifier.against:
        yield f"in a fight that counts as {quoted(modifier.against, 'or')}"
    if modifier.foe:
        names = [foe.name for foe in foes]
        unique = {place: name for place, name in enumerate(names, 1) if names.count(name) == 1}
        yield f"against {listed((unique.get(place, f'foe number {place}') for place in modifier.foe), 'or')}"
    if modifier.rounds is not None:
        low, high = bounds(modifier.rounds)
        if high == UNBOUNDED:
            yield f"from round {low} on"
        else:
            yield f"in round {high}" if max(low, 1) >= high else f"in rounds {max(low, 1)}–{high}"
    if modifier.first_wounds:
        yield f"until you have been hit in {counted(modifier.first_wounds, 'round')}"
    if modifier.with_power:
        yield f"while you use {listed(modifier.with_power, 'or')}"


def _effects(context: Context, modifier: Modifier) -> Iterator[str]:
    rules = context.rules
    health = rules.name_of(rules.health)
    if modifier.skill:
        yield adding_words(context, modifier.skill, f"your {rules.name_of(rules.skill)}")
    if modifier.immune:
        yield f"you get no bonus from {listed(modifier.immune, 'or')}"
    if modifier.barred:
        yield f"you cannot use your {groups_words(context, modifier.barred, 'or')}"
    if modifier.lent:
        yield f"you fight with {modifier.lent}, whatever you carry"
    if modifier.unarmed:
        yield "you fight with bare hands"
    if modifier.no_weapon:
        yield "no weapon counts, and bare hands cost nothing"
    if modifier.power is not None:
        yield f"your power’s bonus or harm becomes {amount_words(context, modifier.power)}"
    if modifier.strike_dice is not None:
        yield f"a power strikes with no more than {dice_words(rules, modifier.strike_dice)}"
    if modifier.foe_wound:
        blow = f"costs the foe more than {modifier.foe_wound_above}" if modifier.foe_wound_above else "hurts the foe"
        yield f"each blow that {blow} costs it {modifier.foe_wound} more {health}"
    for key, words in _LOSSES.items():
        if (figure := getattr(modifier, key)) != Modifier.model_fields[key].default:
            yield words.format(figure, health=health) if figure else _NO_LOSS[key]
