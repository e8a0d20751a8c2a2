"""The game's questions and short forms. Each only gathers a line command: the rules judge it."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from turnto import session as sessions
from turnto.book.prose import plain
from turnto.errors import DiceNeeded, Refused
from turnto.rules import Offered
from turnto.rules.by_hand import known_items
from turnto.storage import saves
from turnto.ui.rows import swaps_for
from turnto.ui.screens.dialogs import Field, Form, Question, confirm
from turnto.ui.screens.playing import PlayingScreen
from turnto.view import chart


def _form(
    screen: PlayingScreen, title: str, fields: list[Field], command: Callable[..., str | list[str]], text: str = ""
) -> None:
    """With several commands, those that worked are not sent again when the form is put right."""
    done: list[str] = []

    def submit(*answers: str) -> str | None:
        try:
            wanted, skipped = command(*answers), list(done)
        except Refused as error:
            return str(error)
        for line in [wanted] if isinstance(wanted, str) else wanted:
            if line in skipped:
                skipped.remove(line)
            elif refusal := screen.attempt(line):
                return refusal
            else:
                done.append(line)
        return None

    screen.app.push_screen(Form(title, fields, submit, text))


def ask_for_dice(screen: PlayingScreen, needed: DiceNeeded, then: Callable[[], None]) -> None:
    def submit(faces: str) -> str | None:
        spaced = " ".join(faces) if faces.isdecimal() and len(faces) == needed.count else faces
        refusal = screen.attempt(f"dice {spaced}")
        if not refusal:
            screen.app.call_next(then)
        return refusal

    screen.app.push_screen(
        Form("Your dice", [Field("The faces" if needed.count > 1 else "The face")], submit, needed.request)
    )


def clear_up(screen: PlayingScreen, offered: Offered, then: Callable[[], None] | None) -> None:
    """Asks what an action needs before it can be sent: room, a number, or a second thought."""
    context = screen.session.context
    swaps = swaps_for(screen.offers, offered)
    lost = offered.action.verb == "turn" and offered.action.number not in context.book.sections and context.by_hand
    if swaps:
        answers = [(one.label, partial(screen.action_command, one.command, then)) for one in swaps]
        screen.app.push_screen(Question("What will you leave?", offered.reason or "", [*answers, ("Nothing", None)]))
    elif lost:
        split(screen, offered.action.number)
    elif offered.reason:
        screen.tell_on_top(offered.reason)
    elif offered.input:
        what = context.rules.gold_name if offered.action.verb == "bet" else "A number"
        field = Field(f"{what}, from {offered.input[0]} to {offered.input[1]}")
        _form(screen, offered.label, [field], lambda number: f"{offered.command} {number}")
    else:
        confirm(screen, offered.warning, offered.label, partial(screen.action_command, offered.command, then))


def split(screen: PlayingScreen, lost: int) -> None:
    book = screen.session.context.book
    host = book.section_before(lost)
    paragraphs = list(enumerate(book.sections[host].text.split("\n\n"), 1))[1:]
    answers = [
        (f"{plain(words)[:54]}…", partial(screen.action_command, f"split {lost} {place}"))
        for place, words in paragraphs
    ]
    text = f"The number of section {lost} was lost, so its text may be part of section {host}. Where does it begin?"
    screen.app.push_screen(
        Question(
            "A link leads nowhere", text, [*answers, ("Nowhere here: go to another section", partial(goto, screen))]
        )
    )


def turn_to_unprinted(screen: PlayingScreen, number: int, *, as_answer: bool) -> None:
    answers = [(f"Give {number} as your answer", partial(screen.action_command, f"answer {number}"))] * as_answer
    answers += [
        (f"Turn to {number} all the same", partial(screen.action_command, f"goto {number}"))
    ] * screen.session.context.by_hand
    screen.app.push_screen(
        Question(f"Section {number}", f"No choice here names {number}.", [*answers, ("Stay here", None)])
    )


def note(screen: PlayingScreen) -> None:
    latest = "\n".join(f"{one.section}: {one.text}"[:120] for one in screen.session.notes[-4:])
    field = Field(f"A note for section {screen.session.game.visit.section} (j reads them all)")
    _form(screen, "Write a note", [field], lambda text: f"note {text}", latest)


def save(screen: PlayingScreen) -> None:
    def submit(name: str) -> str | None:
        saved = partial(screen.tell, f"Saved as ‘{name}’.")
        try:
            if not saves.named_path(name).exists():
                return screen.attempt(f"save {name}", saved)
        except Refused as refusal:
            return str(refusal)
        replace = partial(screen.action_command, f"save {name}", saved)
        screen.app.call_next(confirm, screen, f"There is a save called ‘{name}’ already.", "Replace it", replace)
        return None

    screen.app.push_screen(
        Form("Save under a name", [Field("Name")], submit, "The game also saves itself after every action.")
    )


def add(screen: PlayingScreen) -> None:
    context = screen.session.context
    # The book's own items would give its story away.
    field = Field("Its name", suggestions=[name for name in known_items(context) if name in context.rules.items])
    kinds = (
        "A name that the rules do not know goes in the backpack, unless you end it with ‘as weapon’ or ‘as special’."
    )
    _form(
        screen, "Add an item", [field], lambda name: f"add {name}", kinds * (context.rules.backpack_slots is not None)
    )


def change(screen: PlayingScreen) -> None:
    rules = screen.session.context.rules
    names = [*map(rules.name_of, rules.scores), rules.gold_name]

    def command(by: str, score: str) -> str:
        return f"change {score} {by if re.match('[-+−]', by) else f'-{by}'}"

    fields = [
        Field("How much: 3 is a loss, +3 a gain"),
        Field(f"Of what: {', '.join(names)}", rules.name_of(rules.health), names),
    ]
    _form(screen, "A wound, or a gain", fields, command)


def enemy(screen: PlayingScreen) -> None:
    rules = screen.session.context.rules
    fields = [Field("Name"), Field(rules.name_of(rules.skill)), Field(rules.name_of(rules.health))]
    _form(screen, "Add a foe", fields, lambda name, skill, health: f"enemy {skill or '?'} {health or '?'} {name}")


def goto(screen: PlayingScreen) -> None:
    _form(screen, "Go to any section", [Field("Its number")], lambda number: f"goto {number}")


def set_score(screen: PlayingScreen) -> None:
    context = screen.session.context
    names = [*(score.name for score in chart.scores(context)), context.rules.gold_name]
    fields = [
        Field(f"Which: {', '.join(names)}", suggestions=names),
        Field("Its value now"),
        Field("Its initial value, if that changes too"),
    ]
    _form(screen, "Set a score or your gold", fields, lambda name, now, most: f"set {name} {now} {most}")


def outfit(screen: PlayingScreen) -> None:
    def commands(meals: str, gold: str, kit: str) -> list[str]:
        if meals and not (meals.isdecimal() and len(meals) < 3):
            raise Refused("Meals must be a number from 0 to 99.")
        things = [name.strip() for name in kit.split(",") if name.strip()] + ["Meal"] * int(meals or 0)
        return [f"set gold {gold}"] * bool(gold) + [f"add {name}" for name in things]

    context = screen.session.context
    gold = Field(context.rules.gold_name, str(context.game.hero.gold or ""))
    _form(screen, "What were you given?", [Field("Meals"), gold, Field("Other things, with commas between")], commands)


def one_word_form(verb: str, title: str, label: str, screen: PlayingScreen) -> None:
    context = screen.session.context
    hero = context.game.hero
    known = {"remove": hero.items, "learn": list(context.rules.disciplines), "forget": hero.disciplines}
    _form(screen, title, [Field(label, suggestions=known.get(verb, ()))], lambda answer: f"{verb} {answer}")


def restart(screen: PlayingScreen) -> None:
    text = "This attempt's route is given up. Your map and notes are kept."
    confirm(screen, text, "Begin the book again", partial(screen.action_command, "restart"))


def new_hero(screen: PlayingScreen) -> None:
    """In a game of its own, so that this one is kept."""
    session = screen.session
    ways = sessions.GameOptions(
        own_dice=session.game.dice.own, one_life=session.game.one_life, autosave=bool(session.autosave)
    )
    session.close()
    screen.turnto.play(sessions.start(session.loaded, ways))
