"""The rules as a reader needs them: all of them, from the rule set's figures, in the book's markup."""

from collections.abc import Iterator

from turnto.authoring.export.words.fights import modifier_words
from turnto.authoring.export.words.notes import SIX_SIDED, dice_words, sentence, throw_words
from turnto.authoring.export.words.values import adding_words
from turnto.book.loading import load_rules, rule_set_ids
from turnto.book.progression import Discipline, Power
from turnto.book.prose import escape
from turnto.rules import Context, purse
from turnto.rules.combat.systems import system_of
from turnto.rules.powers import least_health, terms_in_words
from turnto.words import counted, counter_name, listed

_READING = (
    "Do not read the sections in order. Each ends with the ways that you may go: choose one that is open to you, and "
    "find the section that bears its number.",
    "The ruled box under a section lists all that happens to you there, in order. It includes whatever the story has "
    "just told you, so do each thing only once. If you come back to a section it all happens again, but what you took "
    "there is gone, unless it is there at every visit.",
)
_PASSAGES = "Words in square brackets begin with an ‘if’. Read them only if that was true as you reached the section."


def rules_markup(context: Context) -> str:
    """The chapter of rules. A bundled rule set's summary speaks to a player who has the referee, so it is left out."""
    rules = context.rules
    chapters = {
        "Reading": [*_READING, *([_PASSAGES] if any(one.passages for one in context.book.sections.values()) else [])],
        "Dice and scores": [*_dice(context), *_scores(context)],
        "Carrying": [" ".join(_carrying(context))],
        "Meals": [" ".join(_meals(context))],
        "Fights": [*_rounds(context), *_fight_terms(context)],
        "Powers": [*_powers(context)],
    }
    parts = ["\n\n".join([f"# {title}", *map(escape, lines)]) for title, lines in chapters.items() if lines]
    is_own = all(rules.summary != load_rules(name).summary for name in rule_set_ids())
    return "\n\n".join([rules.summary, *parts] if is_own else parts)


def _dice(context: Context) -> Iterator[str]:
    faces = context.rules.faces
    if faces == SIX_SIDED:
        yield "You need two ordinary dice and a pencil."
    else:
        top = f", reading its {len(faces)} as 0" if faces[0] == 0 else ""
        yield (
            f"A random number, or a die, gives {faces[0]}–{faces[-1]}. To pick one, shut your eyes and put a pencil on "
            f"the Random Number Table at the back, or throw a die with {len(faces)} sides{top}."
        )


def _scores(context: Context) -> Iterator[str]:
    rules = context.rules
    yield (
        "Keep your scores on the Action Chart at the back. What you start with is a score’s initial value, and it "
        "cannot rise above that unless you are told so. No score falls below 0, and at no "
        f"{rules.name_of(rules.health)} you are dead. ‘Your roll’ is your latest in that section, with its bonuses."
    )
    if counters := context.book.counters:
        yield f"The chart also keeps count of {listed(map(counter_name, counters))}, starting from 0."


def _carrying(context: Context) -> Iterator[str]:
    rules, book = context.rules, context.book
    yield "Anything that is not called a Weapon or a Special Item is a Backpack Item."
    special = rules.max_special_items if book.max_special_items is None else book.max_special_items
    most = ((rules.max_weapons, "Weapon"), (rules.backpack_slots, "Backpack Item"), (special, "Special Item"))
    limits = [counted(limit, noun) for limit, noun in most if limit is not None]
    if rules.max_gold is not None:
        limits.append(purse.money(context, rules.max_gold))
    if limits:
        yield f"You can carry no more than {listed(limits)}. You may drop things to make room."
    else:
        yield "There is no limit to what you carry."
    if rules.backpack_slots is not None:
        yield "You start with a Backpack, and without one you can carry no Backpack Items."
    for coin, count in rules.coins.items():
        yield f"{purse.money(context, count, coin)} are worth {purse.money(context, 1)}, and take the same room."
    yield "A second piece of the same armour adds nothing. If you must lose what you do not have, nothing happens."


def _meals(context: Context) -> Iterator[str]:
    rules = context.rules
    health = rules.name_of(rules.health)
    yield "Cross off a Meal when you eat it."
    if rules.meal_restores:
        yield f"You may eat at any time outside a fight, and each Meal restores {rules.meal_restores} {health}."
    if rules.hunger:
        yield f"When you are told to eat and do not, you lose {rules.hunger} {health}."


def _rounds(context: Context) -> Iterator[str]:
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    if system_of(rules).results_table(rules):
        yield (
            f"Take the foe’s {skill} from your own, with all its bonuses: that is the Combat Ratio. In each round, "
            f"{throw_words(rules, 1)}, and look it up under the ratio in the Combat Results Table at the back. You and "
            f"the foe both lose the {health} that it shows. Go on until one of you has none."
        )
    else:
        yield (
            f"In each round, {throw_words(rules, 2)} for the foe, and add its {skill}. Then do the same for yourself, "
            f"with your bonuses. The greater total wounds the other for {rules.wound} {health}, and equal totals are a "
            "parry. Go on until one of you has none."
        )
    if system_of(rules).holds_foes_off:
        yield (
            "Against several foes at once, choose one to fight in each round. Each of the others throws too, and "
            "wounds you if it beats your total for that round. You cannot wound it."
        )


def _fight_terms(context: Context) -> Iterator[str]:
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    bare = adding_words(context, rules.unarmed, f"your {skill}") if rules.unarmed else "you fight as well as ever"
    yield f"You fight with one weapon in hand. With none, {bare}."
    yield "Rounds are counted over the whole fight, whatever foes fall."
    yield "Where you have not had to fight, go on as if you had won."
    evading = "You may evade only where a fight says so."
    if system_of(rules).evading_takes_a_round:
        evading += " You then fight one last round, in which you alone can be hurt."
    elif not rules.escape_cost:
        evading += " It costs nothing."
    yield f"{evading} Evading costs {rules.escape_cost} {health}." if rules.escape_cost else evading
    if luck := rules.luck:
        yield (
            f"Straight after wounding a foe you may test your {rules.name_of(luck.score)}: lucky makes the wound "
            f"{luck.dealt[0]}, and unlucky {luck.dealt[1]}. Straight after being wounded, lucky makes it "
            f"{luck.taken[0]}, and unlucky {luck.taken[1]}."
        )
    yield from (sentence(modifier_words(context, modifier), modifier.why) for modifier in rules.modifiers)


def _powers(context: Context) -> Iterator[str]:
    if powers := context.rules.powers.values():
        yield "Of the powers that add to your score or strike a foe, only one acts in a round."
    for power in powers:
        needs = f"{power.discipline} and the rank of {power.rank}" if power.rank else power.discipline
        yield f"{power.name}, which needs {needs}: {' '.join(map(sentence, _power_words(context, power)))}"


def _power_words(context: Context, power: Power) -> Iterator[str]:
    rules = context.rules
    health = rules.name_of(rules.health)
    if power.is_free:
        yield f"{power.skill:+} {rules.name_of(rules.skill)}"
    elif power.cost:
        yield f"if you wish, {terms_in_words(context, power)}, while you have at least {least_health(power)} {health}"
    if power.strike or power.strike_dice:
        dice = f", and is {dice_words(rules, power.strike_dice)} with 0 as 1" if power.strike_dice else ""
        yield f"the strike comes off the foe’s {health} as the round opens{dice}"
    if power.modifiers:
        yield f"you may pay {power.price} {health} for it before a fight"
        yield from (modifier_words(context, modifier) for modifier in power.modifiers)
    if power.restores:
        yield f"once in the book, in a fight and at {power.at_most} {health} or less, you may regain {power.restores}"
    if power.replaces:
        yield f"it takes the place of {listed(power.replaces)}"
    for rank, figures in power.at_rank.items():
        later = power.model_copy(update=dict(figures.items(), at_rank={}, replaces=()))
        yield f"from the rank of {rank}: {'; '.join(_power_words(context, later))}"


def discipline_words(context: Context, rule: Discipline) -> str:
    """A discipline's own words, and then its figures."""
    return " ".join(map(sentence, (rule.about, *_discipline_figures(context, rule))))


def _discipline_figures(context: Context, rule: Discipline) -> Iterator[str]:
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    if rule.skill and f"{rule.skill:+} {skill}" not in rule.about:
        yield f"{rule.skill:+} {skill} in a fight{', with such a weapon in hand' if rule.all_weapons else ''}"
    if rule.weapons:
        lots = ", ".join(f"{weapon} on {face}" for face, weapon in zip(rules.faces, rule.weapons, strict=True))
        yield f"for your weapon, {throw_words(rules, 1)}: {lots}"
    if rule.masters:
        yield f"choose {rule.weapon_picks} of {listed(rule.masters)}"
    if rule.unarmed is not None:
        yield f"bare hands change your {skill} by {rule.unarmed:+}"
    if rule.heals and f"{rule.heals} {health}" not in rule.about:
        yield f"regain {rule.heals} {health} as you leave a section with no fight"
    if rule.heals_at_most is not None:
        yield f"it restores no more than {rule.heals_at_most} in the book"
    if rule.replaces:
        yield f"it does not add to {listed(rule.replaces, 'or')}"
    names = {"skill": "its bonus is", "unarmed": "bare hands count", "heals": "it restores"}
    for rank, figures in rule.at_rank.items():
        yield f"from the rank of {rank}, {listed(f'{names[key]} {figure:+}' for key, figure in figures.items())}"
