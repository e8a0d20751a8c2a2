"""Steps as instructions to the reader."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from turnto.authoring.export.words import goods
from turnto.authoring.export.words.conditions import clause
from turnto.authoring.export.words.fights import fight_note, may_end_unwon, outcomes_words
from turnto.authoring.export.words.notes import Note, capital, quoted, sentence, throw_words
from turnto.authoring.export.words.values import (
    adding_words,
    amount_words,
    as_loss,
    coins_words,
    price_words,
    value_words,
)
from turnto.book.script import Amount, Ask, Bet, Bonus, Meal, Payment, Roll, Step, Sum, every_step
from turnto.rules import Context, meals, purse, throws
from turnto.words import listed

ENDINGS = {"victory": "your adventure ends in victory", "death": "you are dead", "failure": "you have failed"}
ItemNotes = Callable[[Sequence[str]], Sequence[Note]]
"""Says what some items are, where the hero comes by them."""


def step_notes(context: Context, steps: Sequence[Step], about: ItemNotes = lambda _: ()) -> list[Note]:
    notes, is_in_doubt = [], False
    for step in steps:
        when = [outcomes_words(step.after)] if is_in_doubt or step.after != ("won",) else []
        own = _with_condition(context, step, about)
        notes += _headed(when[0], own) if when else own
        is_in_doubt = is_in_doubt or has_doubtful_fight([step])
    return notes


def has_doubtful_fight(steps: Sequence[Step]) -> bool:
    """Whether what follows the steps must say which end of a fight it is for."""
    return any(step.fight and may_end_unwon(step.fight) for step in every_step(steps))


def in_one_line(notes: Sequence[Note]) -> str:
    return " ".join(f"{note.text} ({in_one_line(note.under)})" if note.under else note.text for note in notes)


def _with_condition(context: Context, step: Step, about: ItemNotes) -> list[Note]:
    if step.then is not None:
        notes = step_notes(context, step.then, about)
    else:
        lead, under, _ = _instruction(context, step)
        if step.again:
            lead += ", at every visit"
        text = f"{capital(lead)}{f' ({step.why})' if step.why else ''}:" if under else sentence(lead, step.why)
        notes = [Note(text, (*under, *about(goods.brought_by(step))))]
    if not step.if_:
        return notes
    otherwise = _headed("otherwise", step_notes(context, step.else_, about)) if step.else_ else []
    return [*_headed(f"if {clause(context, step.if_)}", notes or [Note("Nothing happens.")]), *otherwise]


def _headed(head: str, notes: list[Note]) -> list[Note]:
    """The notes under a heading such as `otherwise`. One alone is run in, unless it has an `if` of its own."""
    if len(notes) != 1 or notes[0].text.startswith("If "):
        return [Note(f"{capital(head)}:", tuple(notes))]
    [note] = notes
    return [note._replace(text=f"{capital(head)}, {note.text[:1].lower()}{note.text[1:]}")]


def _instruction(context: Context, step: Step) -> Note:
    words = _VERBS[step.verb](context, getattr(step, step.verb), step)
    return words if isinstance(words, Note) else Note(words)


def _change(context: Context, changes: dict[str, Amount], step: Step) -> str:
    return listed(_one_change(context, name, by) for name, by in changes.items())


def _one_change(context: Context, name: str, by: Amount) -> str:
    is_score, loss = name in context.rules.scores, as_loss(by)
    if not is_score and name not in purse.kinds(context):
        return adding_words(context, by, value_words(context, name))
    noun = purse.name_of(context, name)
    if not isinstance(by, int | str) and not loss and _may_fall_below_zero(by):
        return f"change your {noun} by {amount_words(context, by)} (a result below 0 is a loss)"
    rule = context.rules.scores.get(name)
    gain = "regain" if rule and not (rule.uncapped or rule.from_zero or rule.most) else "gain"
    verb, size = "lose" if loss else gain, loss or by
    if is_score and isinstance(size, int):
        return f"{verb} {size} {noun}"
    return f"{verb} {price_words(context, size, name)}"


def _may_fall_below_zero(total: Sum) -> bool:
    takes_away = total.times < 0 or total.of.startswith("-") or as_loss(total.plus) is not None
    return total.max == 0 or (takes_away and total.min != 0)


def _change_initial(context: Context, changes: dict[str, Amount], step: Step) -> str:
    both = "both your {0} and your initial {0}"
    return listed(adding_words(context, by, both.format(context.rules.name_of(key))) for key, by in changes.items())


def _set(context: Context, values: dict[str, Amount], step: Step) -> str:
    return listed(f"let {value_words(context, name)} be {amount_words(context, to)}" for name, to in values.items())


def _restore(context: Context, scores: tuple[str, ...], step: Step) -> str:
    return listed(f"restore your {context.rules.name_of(score)} to its initial value" for score in scores)


def _pay(context: Context, payment: Payment, step: Step) -> str:
    return (
        f"pay {price_words(context, payment.price, payment.coin, payment.accepts)}, or all that you have if it is less"
    )


def _meal(context: Context, meal: Meal, step: Step) -> str:
    rules, loss = context.rules, meals.hunger(context, meal)
    words = f"eat a Meal or lose {loss} {rules.name_of(rules.health)}" if loss else "eat a Meal, or go without"
    feeding = [name for name, rule in rules.all_disciplines.items() if rule.feeds]
    if sparing := [name for name in feeding if meal.hunting and name not in meal.not_by]:
        words += f", unless you have {listed(sparing, 'or')}"
    useless = [name for name in feeding if name not in sparing]
    return f"{words}, even if you have {listed(useless, 'or')}" if useless else words


def _roll(context: Context, roll: Roll, step: Step) -> Note:
    words = throw_words(context.rules, roll.dice)
    if roll.zero_is_ten:
        words += ", counting 0 as 10"
    if roll.as_:
        words += f", for {value_words(context, roll.as_)}"
    under = list(_bonuses(context, (*context.rules.roll_bonuses.get(roll.kind or "", ()), *roll.bonuses)))
    if roll.double_as:
        under.append(sentence(f"{value_words(context, roll.double_as)} is 1 if they all fall alike, and otherwise 0"))
    return Note(words, tuple(map(Note, under)))


def _bonuses(context: Context, bonuses: Sequence[Bonus]) -> Iterator[str]:
    for bonus in bonuses:
        words = adding_words(context, bonus.add, "your roll")
        yield sentence(f"if {clause(context, bonus.if_)}, {words}" if bonus.if_ else words, bonus.why)


def _test(context: Context, score: str, step: Step) -> str:
    rules = context.rules
    name, cost = rules.name_of(score), rules.scores[score].test_cost
    throw = throw_words(rules, throws.dice_to_test(context, score))
    words = f"test your {name}: {throw}. You are lucky if that is no more than your {name}"
    return f"{words}. Then lose {cost} {name}" if cost else words


def _bet(context: Context, bet: Bet, step: Step) -> str:
    most = "" if bet.max is None else f" and at most {amount_words(context, bet.max)}"
    words = f"name a stake of {purse.name_of(context, bet.coin)}{coins_words(context, bet.accepts)}"
    kept = ", keeping at least 1 point" if bet.coin in context.rules.scores else ""
    return f"{words}, at least {bet.min}{most}, and pay it{kept}. If you cannot, your stake is 0"


def _ask(context: Context, ask: Ask, step: Step) -> str:
    tries = "You may try as often as you like" if ask.until_right else "You have one try"
    return f"choose a number between {ask.min} and {ask.max}. {tries}"


_VERBS: dict[str, Callable[[Context, Any, Step], str | Note]] = {
    "change": _change,
    "change_initial": _change_initial,
    "set": _set,
    "restore": _restore,
    "flag": lambda context, flags, step: f"note {quoted(flags)} on your chart",
    "unflag": lambda context, flags, step: f"cross {quoted(flags)} off your notes",
    "give": goods.give,
    "offer": goods.offer,
    "shop": goods.shop,
    "pay": _pay,
    "lose": goods.lose,
    "lose_all": goods.lose_all,
    "give_up": goods.give_up,
    "reclaim": goods.reclaim,
    "wield": lambda context, name, step: f"take {name} in hand, if you have it",
    "enchant": lambda context, name, step: f"give the weapon in your hand the powers of {name}, for good",
    "suspend": lambda context, _, step: "choose one of your disciplines, which you cannot use again in this book",
    "meal": _meal,
    "roll": _roll,
    "test": _test,
    "bet": _bet,
    "ask": _ask,
    "fight": lambda context, fight, step: fight_note(context, fight),
    "end": lambda context, ending, step: f"stop here: {ENDINGS[ending]}",
}
