"""The game's short forms. Each only makes an action of what the player types: the rules judge it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from turnto import session as sessions
from turnto.book.prose import plain
from turnto.book.script import Meal
from turnto.errors import Refused
from turnto.rules import Action, Verb, meals
from turnto.rules.action import NO_HUNTING, whole_number
from turnto.rules.by_hand import known_items
from turnto.rules.item_effects import examples
from turnto.rules.naming import one_of
from turnto.storage import saves
from turnto.ui.controller import Controller, Then
from turnto.ui.modals import Field, Form
from turnto.words import listed


def _form(
    game: Controller,
    title: str,
    fields: Sequence[Field],
    actions: Callable[..., list[Action]],
    text: str = "",
    then: Then = None,
) -> None:
    """Shows a form whose answers `actions` reads. Those that worked are not done again when the form is put right."""
    done: list[Action] = []

    def submit(*answers: str) -> str | None:
        try:
            wanted, skipped = actions(*answers), list(done)
        except Refused as refusal:
            return str(refusal)
        for action in wanted:
            if action in skipped:
                skipped.remove(action)
            elif reason := game.attempt(action):
                return reason
            else:
                done.append(action)
        return None

    game.show(Form(title, fields, submit, text), lambda _: then() if then else None)


def _one_field(game: Controller, verb: Verb, title: str, field: Field, text: str = "") -> None:
    """A form that takes just what the line command takes after its verb."""
    _form(game, title, [field], lambda answer: [Action.parse(f"{verb} {answer}")], text)


def _score_names(game: Controller) -> list[str]:
    return [*(score.name for score in game.view.chart.scores), game.view.pack.gold_name, "Meals"]


def note(game: Controller) -> None:
    latest = "\n".join(f"{one.section}: {one.text}"[:120] for one in game.session.notes[-4:])
    field = Field(f"A note for section {game.view.story.section} (j reads them all)")
    _one_field(game, Verb.NOTE, "Write a note", field, latest)


def label(game: Controller, then: Then = None) -> None:
    def submit(text: str) -> str | None:
        return game.attempt(Action(Verb.LABEL, text), then)

    field = Field("Its name, or nothing to take your label away", suggestions=list(game.session.memory.labels.values()))
    joining = "Two places with the same label become one." if game.view.by_hand else ""
    game.show(Form("Label this place on the plan", [field], submit, joining))


def turn_by_way(game: Controller, direction: str) -> None:
    """Asks which section lies that way, and suggests the one that did before."""
    here, known = game.view.story.section, game.session.memory.ways
    before = [target for (start, target), ways in known.items() if start == here and ways[-1][0] == direction]
    field = Field("Turn to which section? Add any bends: 12 east", str(before[-1]) if before else "")

    def actions(answer: str) -> list[Action]:
        number, _, bends = answer.partition(" ")
        return [Action.parse(f"{Verb.TURN} {whole_number(number, 'The section')} {direction} {bends}")]

    _form(game, f"Go {direction}", [field], actions)


def hero_name(game: Controller) -> None:
    _one_field(game, Verb.NAME, "Name your hero", Field("Name", game.session.save.hero_name))


def save(game: Controller) -> None:
    def submit(name: str) -> str | None:
        action, saved = Action(Verb.SAVE, name), partial(game.screen.app.call_next, game.tell, f"Saved as ‘{name}’.")
        try:
            if not saves.named_path(name).exists():
                return game.attempt(action, saved)
        except Refused as refusal:
            return str(refusal)
        taken = f"There is a save called ‘{name}’ already."
        game.screen.app.call_next(game.confirm, taken, "Replace it", partial(game.do, action, saved))
        return None

    game.show(Form("Save under a name", [Field("Name")], submit, "The game also saves itself after every action."))


def add(game: Controller) -> None:
    rules = game.session.context.rules
    # The book's own items would give its story away.
    field = Field("Its name", suggestions=[name for name in known_items(game.session.context) if name in rules.items])
    kinds = (
        "A name that the rules do not know goes in the backpack, unless you end it with ‘as weapon’ or ‘as special’."
    )
    potions = "If it is a potion, A then gives it an effect and doses."
    _one_field(game, Verb.ADD, "Add an item", field, potions if rules.backpack_slots is None else f"{kinds} {potions}")


def remove(game: Controller) -> None:
    _one_field(game, Verb.REMOVE, "Remove an item", Field("Its name", suggestions=game.session.game.hero.items))


def learn(game: Controller) -> None:
    field = Field("Its name, and its weapon if it has one", suggestions=list(game.session.context.rules.disciplines))
    _one_field(game, Verb.LEARN, "Learn a discipline", field)


def forget(game: Controller) -> None:
    field = Field("Its name", suggestions=game.session.game.hero.disciplines)
    _one_field(game, Verb.FORGET, "Forget a discipline", field)


def bonus(game: Controller) -> None:
    _one_field(game, Verb.BONUS, "A bonus for this fight", Field("How much, such as 2 or -3"))


def test_score(game: Controller) -> None:
    _one_field(game, Verb.TEST, "Test a score", Field("Its name"))


def dice(game: Controller) -> None:
    _one_field(game, Verb.DICE, "Queue your own throws", Field("The faces, with spaces between"))


def goto(game: Controller) -> None:
    _one_field(game, Verb.GOTO, "Go to any section", Field("Its number"))


def turn(game: Controller) -> None:
    _one_field(game, Verb.TURN, "Turn to a section", Field("Its number, and any way that you go: 12 north"))


def effect(game: Controller, item: str = "", then: Then = None) -> None:
    """Asks what an item does and how often. With no `item`, the one that came last is suggested."""

    def actions(name: str, does: str, count: str) -> list[Action]:
        if not (name and (does or count)):
            raise Refused("Name the item, and give its effect, its doses or both.")
        # Its name changes with its doses, so those come last.
        effects = [Action(Verb.EFFECT, name, other=does)] if does else []
        return [*effects, Action(Verb.DOSES, name, (whole_number(count, "The doses"),))] if count else effects

    context = game.session.context
    things = [name for name in context.hero.items if not context.item(name).food]
    fields = [
        Field("The item", item or (things[-1] if things else ""), things),
        Field("What it does, if that changes"),
        Field("How many doses, if more than one"),
    ]
    _form(game, "A potion's effect and doses", fields, actions, f"Effects are like {examples(context)}.", then)


def meal(game: Controller) -> None:
    def actions(loss: str, hunting: str = "yes") -> list[Action]:
        hunger = (whole_number(loss, "The loss"),) if loss else ()
        may_hunt = one_of(hunting, ["yes", "no"], "Say yes or no.") == "yes"
        return [Action(Verb.MEAL, "" if may_hunt else NO_HUNTING, hunger)]

    context = game.session.context
    rules = context.rules
    fields = [Field(f"The {rules.name_of(rules.health)} that going without costs", str(rules.hunger or ""))]
    if discipline := meals.forager(context, Meal()):
        fields.append(Field(f"May you use {discipline} here?", "yes", ["yes", "no"]))
    _form(game, "A Meal is due", fields, actions)


def ignore(game: Controller) -> None:
    def actions(side: str, rounds: str) -> list[Action]:
        return [Action.parse(f"{Verb.IGNORE} {side} {rounds}")]

    if not game.view.log.fighting:
        game.tell("There is no fight. Add the foe first, with b.")
        return
    sides = ["hero", "foe", "both", "none"]
    fields = [Field(f"Whose: {listed(sides, 'or')}", "hero", sides), Field("For how many rounds, or ‘all’", "1")]
    _form(game, "Ignore losses", fields, actions, "It begins with the next round. For one just fought, undo it first.")


def more(game: Controller) -> None:
    """The rarer things that a printed page may ask for."""
    answers: list[tuple[str, Then]] = [
        ("Write a note (n)", partial(note, game)),
        ("Give a potion an effect and doses (A)", partial(effect, game)),
        ("A Meal is due (M)", partial(meal, game)),
        ("Remove an item", partial(remove, game)),
        ("Set a score, or its initial value", partial(set_score, game)),
        ("This section is a death", partial(game.do, Action(Verb.END, "dead"))),
        ("This section is the victory", partial(game.do, Action(Verb.END, "won"))),
    ]
    game.ask("What does the page say?", "", answers, otherwise="Nothing more")


def change(game: Controller) -> None:
    def actions(amount: str, score: str) -> list[Action]:
        by = whole_number(amount, "The change")
        return [Action(Verb.CHANGE, score, (by if re.match("[-+−]", amount) else -by,))]

    names = _score_names(game)
    health = next(score.name for score in game.view.chart.scores if score.is_health)
    fields = [Field("How much: 3 is a loss, +3 a gain"), Field(f"Of what: {', '.join(names)}", health, names)]
    _form(game, "A wound, or a gain", fields, actions)


def set_score(game: Controller) -> None:
    def actions(name: str, now: str, initial: str) -> list[Action]:
        value = whole_number(now, "The value")
        return [Action(Verb.SET, name, (value, whole_number(initial, "The initial value")) if initial else (value,))]

    names = _score_names(game)
    fields = [
        Field(f"Which: {', '.join(names)}", suggestions=names),
        Field("Its value now"),
        Field("Its initial value, if that changes too"),
    ]
    _form(game, "Set a score or your gold", fields, actions)


def enemy(game: Controller) -> None:
    rules = game.session.context.rules
    skill_name, health_name = rules.name_of(rules.skill), rules.name_of(rules.health)

    def actions(name: str, skill: str, health: str) -> list[Action]:
        scores = whole_number(skill, f"The foe's {skill_name}"), whole_number(health, f"The foe's {health_name}")
        return [Action(Verb.ENEMY, name, scores)]

    _form(game, "Add a foe", [Field("Name"), Field(skill_name), Field(health_name)], actions)


def _corrected_kit(game: Controller) -> None:
    """The kit that was read from the book, to be typed over."""
    pack, items = game.view.pack, game.session.game.hero.items
    held = [name for name in items if name != "Meal"]

    def actions(meals: str, gold: str, kit: str) -> list[Action]:
        wanted = Counter(name.strip() for name in kit.split(",") if name.strip())
        now = Counter(held)
        return [
            Action(Verb.SET, "gold", (whole_number(gold or "0", pack.gold_name),)),
            Action(Verb.SET, "meals", (whole_number(meals or "0", "Meals"),)),
            *(Action(Verb.REMOVE, name) for name in (now - wanted).elements()),
            *(Action.parse(f"{Verb.ADD} {name}") for name in (wanted - now).elements()),
        ]

    fields = [
        Field("Meals", str(items.count("Meal"))),
        Field(pack.gold_name, str(pack.gold)),
        Field("Other things, with commas between", ", ".join(held)),
    ]
    _form(game, "What do you start with?", fields, actions)


def outfit(game: Controller) -> None:
    if game.session.game.creation and game.session.context.book.hero.kit:
        _corrected_kit(game)
        return
    pack, held = game.view.pack, game.session.game.hero.items.count("Meal")

    def actions(meals: str, gold: str, kit: str) -> list[Action]:
        things = [name.strip() for name in kit.split(",") if name.strip()]
        # `set` refuses too many, where `change` would quietly stop at the limit.
        food = [Action(Verb.SET, "meals", (held + whole_number(meals, "Meals"),))] if meals else []
        purse = [Action(Verb.SET, "gold", (whole_number(gold, pack.gold_name),))] if gold else []
        return [*purse, *food, *(Action.parse(f"{Verb.ADD} {name}") for name in things)]

    fields = [Field("Meals"), Field(pack.gold_name, str(pack.gold or "")), Field("Other things, with commas between")]
    _form(game, "What were you given?", fields, actions)


def find_lost_section(game: Controller, lost: int) -> None:
    """Asks where, in the section before it, the text of a section begins whose number an imported book has lost."""
    book = game.session.context.book
    host = book.section_before(lost)
    paragraphs = list(enumerate(book.sections[host].text.split("\n\n"), 1))[1:]
    answers: list[tuple[str, Then]] = [
        (f"{plain(words)[:54]}…", partial(game.do, Action(Verb.SPLIT, numbers=(lost, place))))
        for place, words in paragraphs
    ]
    text = f"The number of section {lost} was lost, so its text may be part of section {host}. Where does it begin?"
    game.ask("A link leads nowhere", text, [*answers, ("Nowhere here: go to another section", partial(goto, game))])


def turn_to_unlisted(game: Controller, number: int) -> None:
    """Handles a typed number that no choice names: it may be an answer, or a link that the importer missed."""
    context = game.session.context
    is_asked = any(row.action == Action(Verb.ANSWER) for row in game.view.offers)
    if context.on_paper or not (is_asked or (context.by_hand and number in context.book.sections)):
        game.do(Action(Verb.TURN, numbers=(number,)))
        return
    answers: list[tuple[str, Then]] = []
    if is_asked:
        answers.append((f"Give {number} as your answer", partial(game.do, Action(Verb.ANSWER, numbers=(number,)))))
    if context.by_hand:
        answers.append((f"Turn to {number} all the same", partial(game.do, Action(Verb.GOTO, numbers=(number,)))))
    game.ask(f"Section {number}", f"No choice here names {number}.", answers, otherwise="Stay here")


def restart(game: Controller) -> None:
    text = "This attempt's route is given up. Your map and notes are kept."
    game.confirm(text, "Begin the book again", partial(game.do, Action(Verb.RESTART)))


def new_hero(game: Controller) -> None:
    """Starts the book with a new hero, in a game of its own so that this one is kept."""
    session = game.session
    options = sessions.GameOptions(
        own_dice=session.game.dice.own, one_life=session.game.one_life, autosave=bool(session.autosave)
    )
    session.close()
    heir = sessions.start(session.loaded, options)
    if session.context.on_paper:
        # Each game on paper has a memory of its own, but this one is known to be of the same book.
        heir.memory.inherit(session.memory)
        heir.write()
    game.host.play(heir)


BY_NAME: dict[str, Callable[[Controller], None]] = {
    "name": hero_name,
    "note": note,
    "label": label,
    "save": save,
    "add": add,
    "remove": remove,
    "change": change,
    "set": set_score,
    "learn": learn,
    "forget": forget,
    "enemy": enemy,
    "bonus": bonus,
    "test": test_score,
    "dice": dice,
    "goto": goto,
    "turn": turn,
    "effect": effect,
    "meal": meal,
    "ignore": ignore,
    "more": more,
    "outfit": outfit,
    "restart": restart,
    "new hero": new_hero,
}
