"""Faults in the ways through a book: its links, endings, rolls and fights."""

from collections.abc import Collection, Iterator
from itertools import combinations

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.links import Links, endings
from turnto.authoring.check.overlap import ambiguous_targets
from turnto.book.base import bounds, within
from turnto.book.model import Book, Choice, Section
from turnto.book.ruleset import RuleSet
from turnto.book.script import Roll
from turnto.book.toml_text import Place
from turnto.words import listed


def faults(book: Book, rules: RuleSet | None, unreachable: Collection[int] = ()) -> Iterator[Fault]:
    """`unreachable` is the sections that are known to be so. Without `rules`, rolls go unchecked."""
    if book.start not in book.sections:
        yield Fault(
            None, f"It starts at section {book.start}, which is missing. Write it, or set `start`.", at=("start",)
        )
    links = Links(book)
    reached = links.after([book.start])
    yield from _closed_loops(book, links, reached)
    for number, section in book.sections.items():
        # An imported book's faults may be the importer's or the printer's, and the player can work round them.
        refereed = not (book.by_hand or section.by_hand)
        for target in section.links:
            if target not in book.sections:
                missing = f"A choice leads to {target}, which is missing. Write it, or change `to`."
                yield Fault(number, missing, refereed, ("to", str(target)))
        if reached and number not in reached and number not in unreachable:
            yield Fault(number, "It cannot be reached. Link to it from a section that can, or take it out.", False)
        if not section.choices and not endings(section):
            yield Fault(number, "It has no way on and is no ending. Give it `choices` or an `ending`.", refereed)
        if section.choices and section.ending and refereed:
            yield Fault(
                number, "It is an ending, so its choices never open. Take out one or the other.", False, ("ending",)
            )
        if refereed:
            rolls = _roll_faults(section, rules) if rules else ()
            yield from (Fault(number, message, at=("if", "roll")) for message in rolls)
            yield from (Fault(number, message, at=at) for message, at in _fight_faults(section))
            yield from (Fault(number, message, at=at) for message, at in _puzzle_faults(section))
            for target in dict.fromkeys(ambiguous_targets(section)):
                clash = f"Two choices that lead to {target} do different things, and `turn {target}` takes the first."
                mend = "Give them conditions that cannot both hold, or use an option."
                yield Fault(number, f"{clash} {mend}", False, ("to", str(target)))
    if reached and not book.by_hand and not any("victory" in endings(book.sections[number]) for number in reached):
        yield Fault(
            None, 'No victory can be reached. Give a section that can be reached `ending = "victory"`.', at=("start",)
        )


def _closed_loops(book: Book, links: Links, reached: Collection[int]) -> Iterator[Fault]:
    """The loops from which no link leads toward an ending. A dead end or a missing section is a fault of its own."""
    ends = (
        number
        for number, section in book.sections.items()
        if endings(section) or section.by_hand or not section.choices or links.onward[number] != section.links
    )
    left = set(reached) - links.before(ends).keys()
    while left:
        # Going on to a section with no way back ends in the loop itself, past the sections that only lead to it.
        loop = links.after([min(left)])
        while onward := loop.keys() - links.before([next(iter(loop))]).keys():
            loop = links.after([max(onward, key=loop.__getitem__)])
        left -= links.before(loop).keys()
        others = sorted(loop)[1:]
        what = f"can only go round between it and {listed(others[:10])}" if others else "can only turn to it again"
        message = f"A hero who comes here {what}, and no ending is in reach. Add a way out, or an `ending`."
        yield Fault(min(loop), message, not book.by_hand, ("choices",))


def totals_of(section: Section, rules: RuleSet) -> range | None:
    """Every total that the section's one roll can come to, where that is known."""
    rolls = [step.roll for step in section.steps() if step.roll]
    return _totals(rolls[0], rules) if len(rolls) == 1 else None


def _totals(roll: Roll, rules: RuleSet) -> range | None:
    """Every total that a roll can come to. None where a bonus is no fixed number."""
    faces = [10 if face == 0 and roll.zero_is_ten else face for face in rules.faces]
    low, high = min(faces) * roll.dice, max(faces) * roll.dice
    for bonus in (*rules.roll_bonuses.get(roll.kind or "", ()), *roll.bonuses):
        if not isinstance(bonus.add, int):
            return None
        low += min(bonus.add, 0) if bonus.if_ else bonus.add
        high += max(bonus.add, 0) if bonus.if_ else bonus.add
    return range(low, min(high, low + 999) + 1)


def _roll_faults(section: Section, rules: RuleSet) -> Iterator[str]:
    rolls = [step.roll for step in section.steps() if step.roll]
    spans = [(choice, choice.if_.roll) for choice in section.choices if choice.if_ and choice.if_.roll is not None]
    if len(rolls) != 1 or not spans:
        return
    totals = _totals(rolls[0], rules) or range(0)
    plain = [(choice, span) for choice, span in spans if choice.if_ and choice.if_.model_fields_set == {"roll"}]
    for (first, one), (second, other) in combinations(plain, 2):
        both = [total for total in totals if within(total, one) and within(total, other)]
        if both and bounds(one) != bounds(other) and first.after == second.after and not first.forced:
            yield f"A roll of {listed(both, 'or')} opens both {first.to} and {second.to}. Narrow one `roll` span."
    covering = [span for _, span in spans]
    for step in section.steps():
        if step.if_ and step.if_.roll is not None and any(inner.end for inner in (step, *(step.then or ()))):
            covering.append(step.if_.roll)
    gap = [total for total in totals if not any(within(total, span) for span in covering)]
    if gap and not any(_may_follow_any_roll(choice) for choice in section.choices):
        yield f"A roll of {listed(gap, 'or')} opens no choice. Widen a `roll` span, or add a choice."


def _may_follow_any_roll(choice: Choice) -> bool:
    if choice.instead or choice.during or not {"won", "any"} & set(choice.after):
        return False
    return choice.if_ is None or (
        choice.if_.roll is None and any(part.roll is not None or part.comparisons for part in choice.if_.parts())
    )


def _puzzle_faults(section: Section) -> Iterator[tuple[str, Place]]:
    asks = [step.ask for step in section.steps() if step.ask]
    answers = [choice.to for choice in section.choices if choice.answer]
    if answers and not asks:
        yield "A choice is an `answer`, but nothing here asks. Add an `ask` step.", ("answer",)
    if not answers and any(ask.until_right for ask in asks):
        yield "It asks until the answer is right, but no choice is the answer. Give one `answer = true`.", ("ask",)
    for answer in answers:
        if asks and not any(ask.min <= answer <= ask.max for ask in asks):
            yield f"The answer {answer} cannot be given. Widen the `min` and `max` of the `ask`.", ("ask",)


def _fight_faults(section: Section) -> Iterator[tuple[str, Place]]:
    follows = {outcome for choice in section.choices for outcome in choice.after}
    follows |= {outcome for step in section.steps() for outcome in step.after}
    possible = {"won", "any"}
    for fight in (step.fight for step in section.steps() if step.fight):
        if not fight.foes:
            yield "A fight has no foes. Give it `foes`.", ("fight",)
        if fight.evade_after is not None or fight.evade_if:
            possible.add("evaded")
        if fight.can_stop:
            possible.add("stopped")
        if not fight.lethal or fight.points:
            possible.add("lost")
    for outcome in sorted(possible - follows - {"won", "any"}) if "any" not in follows and not section.ending else ():
        yield f'Its fight can end as "{outcome}", and then no choice opens. Give one `after = "{outcome}"`.', ("fight",)
    for outcome in sorted(follows - possible):
        yield (
            f'Something has `after = "{outcome}"`, but no fight here can end so. Change the fight, or `after`.',
            ("after", outcome),
        )
