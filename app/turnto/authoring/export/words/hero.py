"""How a reader makes a hero."""

from collections.abc import Iterator

from turnto.authoring.export.words.notes import Note, sentence, throw_words
from turnto.authoring.export.words.rulebook import discipline_words
from turnto.authoring.export.words.steps import ItemNotes, step_notes
from turnto.book.model import Outfit
from turnto.rules import Context, picks
from turnto.rules.pack import tally
from turnto.view.chart import circle_bonus
from turnto.words import listed


def hero_notes(context: Context, about: ItemNotes) -> list[Note]:
    rules, outfit = context.rules, context.book.hero
    notes = [Note("Work out your scores:", tuple(_scores(context, outfit))), *_training(context)]
    for verb, lists in (("Choose", rules.birthright), ("If the book allows it, choose", picks.optional_kit(context))):
        for kind, names in lists.items():
            notes.append(Note(f"{verb} one {kind}:", tuple(_entry((name,), about) for name in names)))
    notes += _kit(context, outfit, about)
    if outfit.returning:
        instead = _return(context, outfit.returning, about)
        notes.append(Note("If you come from the book before, keep your chart, and instead of all that:", instead))
    return notes


def _scores(context: Context, outfit: Outfit) -> Iterator[Note]:
    rules = context.rules
    for key, rule in rules.scores.items():
        plus = outfit.plus.get(key, rule.plus)
        stages = [throw_words(rules, rule.dice), *(["halve that, rounding up"] if rule.halved else [])]
        how = ", then ".join([*stages, f"add {plus}"] if plus else stages) if rule.dice else str(plus)
        if rule.from_zero:
            how += ". That is its limit, and it starts at 0"
        if rule.uncapped or rule.most:
            how += ". It has no upper limit" if rule.uncapped else f". It can rise to {rule.most}"
        if rule.test_dice:
            how += f". To test it, {throw_words(rules, rule.test_dice)}: at or under it is lucky"
        if rule.test_cost:
            how += f". Each test costs {rule.test_cost}"
        yield Note(f"Your {rules.name_of(key)} score: {how}.")


def _training(context: Context) -> Iterator[Note]:
    rules = context.rules

    def described(names: list[str]) -> tuple[Note, ...]:
        return tuple(Note(f"{name}: {discipline_words(context, rules.all_disciplines[name])}") for name in names)

    if rules.innate:
        yield Note("You have these disciplines already:", described([*rules.innate]))
    if rules.discipline_picks:
        yield Note(f"Choose {rules.discipline_picks} of these disciplines:", described([*rules.disciplines]))
    for name, circle in rules.circles.items():
        yield Note(f"{name}: {listed(circle.needs)} together give {circle_bonus(rules, circle)}.")
    if rules.ranks:
        ranks = (f"{rank} with {count}" for count, rank in enumerate(rules.ranks, 1 + rules.rank_offset))
        yield Note(sentence(f"your rank follows the number of your disciplines: {listed(ranks)}"))


def _kit(context: Context, outfit: Outfit, about: ItemNotes) -> list[Note]:
    notes = step_notes(context, outfit.kit, about)
    if outfit.picks and outfit.equipment:
        entries = tuple(_entry(bundle.items, about) for bundle in outfit.equipment)
        notes.append(Note(f"Choose up to {outfit.picks} of these:", entries))
    if outfit.safekeeping:
        money = ", and money too" if outfit.stores_gold else ""
        notes.append(Note(f"You may leave things in safekeeping until the next book{money}."))
    return notes


def _entry(items: tuple[str, ...], about: ItemNotes) -> Note:
    told = about([*dict.fromkeys(items)])
    return Note(told[0].text) if told and len(items) == 1 else Note(tally(items), tuple(told))


def _return(context: Context, outfit: Outfit, about: ItemNotes) -> tuple[Note, ...]:
    rules = context.rules
    gains = [f"{gain:+} {rules.name_of(score)}" for score, gain in rules.gain_per_book.items()]
    if rules.disciplines:
        gains.append(f"{rules.discipline_gain} more of the disciplines")
    return (*([Note(f"Gain {listed(gains)}.")] if gains else []), *_kit(context, outfit, about))
