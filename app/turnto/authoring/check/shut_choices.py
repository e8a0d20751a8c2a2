"""Saying why a choice can never open, and how to mend that."""

from collections.abc import Iterator

from turnto.authoring.check.limits import asked_for
from turnto.authoring.check.links import Links
from turnto.authoring.solve.solving import is_barred
from turnto.book.model import Book, Choice, Section
from turnto.book.script import Condition, Step, every_step
from turnto.book.toml_text import Place
from turnto.rules import Context, new_game, purse
from turnto.rules.conditions import describe
from turnto.words import listed

_MOST_LISTED = 5


def at_choice(section: Section, index: int) -> Place:
    return "choices", index, "to", str(section.choices[index].to)


def in_sections(numbers: list[int]) -> str:
    shown = [*numbers[:_MOST_LISTED], *([f"{len(numbers) - _MOST_LISTED} more"] if numbers[_MOST_LISTED:] else [])]
    return f"section{'s' if numbers[1:] else ''} {listed(shown)}"


def needs_of(hero: Context, choice: Choice) -> str:
    """What a choice asks for. Unlike a player, an author is told of flags and counters too."""
    parts = [purse.money(hero, choice.pay, choice.coin)] if choice.pay else []
    if test := choice.if_:
        parts.append(describe(hero, test))
        for part in _required(test):
            parts += [f"the flag ‘{flag}’" for flag in part.flag]
            parts += [f"no {name}" for name in part.lacks]
            parts += [
                f"`{name}` {how.replace('_', ' ')} {amount}"
                for how, name, amount in part.comparisons
                if name in hero.book.counters and isinstance(amount, int)
            ]
    return listed(filter(None, parts)) or "what its `if` asks"


def why_shut(hero: Context, book: Book, links: Links, number: int, choice: Choice, most: dict[str, int]) -> str:
    """`most` is the most that a hero can have there, of each value that falls short."""
    if not (choice.if_ or choice.pay):
        return "A `forced` choice, a death or a fight that cannot be won always comes first."
    needs = f"It needs {needs_of(hero, choice)}"
    for name, _ in asked_for(choice):
        if name in most:
            return f"{needs}, and a hero can have only {most[name]} there. Ask for less, or give more on the way."
    causes = [
        cause
        for test in (_required(choice.if_) if choice.if_ else ())
        for name in (*test.has, *test.wielding, *test.flag)
        if (cause := _why_lacking(hero, book, links, number, name))
    ]
    causes.sort(key=lambda cause: cause[0])
    return f"{needs}, {causes[0][1]}" if causes else f"{needs}, and no route brings a hero there so. Ask for less."


def _required(test: Condition) -> Iterator[Condition]:
    yield test
    for inner in test.all:
        yield from _required(inner)


def _why_lacking(hero: Context, book: Book, links: Links, number: int, name: str) -> tuple[int, str] | None:
    """Why an item or a flag is not to be had in a section. The surer a cause, the lower the figure with it."""

    def gives(step: Step) -> bool:
        return name in (step.flag or ()) or any(hero.is_a(given, name) for given in step.gives)

    def takes(step: Step) -> bool:
        return name in (*(step.lose or ()), *(step.unflag or ())) or bool(step.lose_all and name not in step.keep)

    sources = [at for at, section in book.sections.items() if any(map(gives, section.steps()))]
    earlier = links.before([number])
    picked = any(name in bundle.items for bundle in book.hero.equipment)
    if sources and not (picked or any(map(gives, every_step(book.hero.kit)))):
        newcomer = new_game(hero.book, hero.rules, 0, own_dice=True)
        if all(at not in earlier or is_barred(newcomer, at) for at in sources[:_MOST_LISTED]):
            where = f"but ‘{name}’ comes only from {in_sections(sources)}"
            return 0, f"{where}, where no hero can have been by then. Give it earlier, or add another way."
    if losses := [at for at in earlier if any(map(takes, book.sections[at].steps()))]:
        return 1, f"but ‘{name}’ is lost on the way, in {in_sections(losses)}. Let the hero keep it, or give another."
    return None
