"""The one list of what may be done, and doing it."""

import re
from collections.abc import Iterable

from turnto.book.model import Choice
from turnto.errors import Refused
from turnto.rules import by_hand, choices, creation, fight, inventory, prompts, steps
from turnto.rules.action import Action, Offered, whole_number
from turnto.rules.context import Context
from turnto.rules.throws import score_named, test_score
from turnto.words import did_you_mean, fold, matches

_NOT_NOW = {
    "turn": "No choice here leads to {}.",
    "roll": "Nothing asks for a roll now.",
    "fight": "There is no fight.",
    "evade": "There is no fight that you may evade.",
    "target": "You cannot turn on that foe.",
    "together": "There are no foes to bring together.",
    "apart": "There are no foes to part.",
    "take": "There is no ‘{}’ to take.",
    "swap": "That swap is not on offer. Say: swap NEW for OLD",
    "drop": "You have no ‘{}’ that you can drop.",
    "use": "You have no ‘{}’ that you can use.",
    "wield": "You have no weapon called ‘{}’.",
    "buy": "No ‘{}’ is for sale here.",
    "sell": "No one here will buy a ‘{}’ from you.",
    "eat": "You have nothing to eat.",
    "starve": "No Meal is called for now.",
    "answer": "There is nothing to answer.",
    "bet": "Nothing asks for a sum now.",
    "choose": "There is no option {} here.",
    "test": "You cannot test a score now.",
    "pick": "There is no ‘{}’ to pick now.",
    "unpick": "You have not picked ‘{}’.",
    "store": "You cannot leave ‘{}’ in safekeeping now.",
    "reclaim": "You cannot take ‘{}’ from safekeeping now.",
    "start": "You cannot begin now.",
    "random": "The game has already begun.",
}
_NAMING = ("take", "swap", "drop", "use", "wield", "buy", "sell", "pick", "unpick", "store", "reclaim")
VERBS = (*_NOT_NOW, *by_hand.COMMANDS)


def actions(context: Context, *, with_kit: bool = True) -> list[Offered]:
    """Every action, open or shut, but for the by-hand ones. Each is bound to this `play`.

    Without `with_kit`, it leaves out using, wielding, dropping and swapping, which are many and seldom wanted.
    """
    status = context.game.status
    listing: list[Offered] = []
    if status == "creating":
        listing += creation.offers(context)
    elif status == "playing":
        listing = [*fight.offers(context), *prompts.offers(context)]
        if listing and (sent := choices.sent_on(context)):
            for offered in listing:
                offered.reason = offered.reason or (sent if offered.place == "prompt" else None)
    if status != "dead":
        listing += inventory.loot(context, with_swaps=with_kit)
    if status != "creating":
        listing += choices.offers(context)
    if status != "dead":
        listing += inventory.kit(context) if with_kit else inventory.due_meal(context)
    return listing


def apply(context: Context, action: Action) -> None:
    """Changes `play.game` and adds to `play.events`. After `Refused` it may be half changed, so act on a copy."""
    verb, game = action.verb, context.game
    if verb not in VERBS:
        raise unknown(verb, VERBS)
    if game.status == "dead":
        raise Refused("The hero's story is over.")
    offered = _find(context, action)
    if offered is None:
        _apply_unlisted(context, action)
        steps.proceed(context)
    elif offered.reason:
        raise Refused(offered.reason)
    else:
        perform(context, offered, _input(offered, action))


def unknown(verb: str, known: Iterable[str]) -> Refused:
    return Refused(f"‘{verb}’ is no command.{did_you_mean(verb, known)} `help` lists them.")


def perform(context: Context, offered: Offered, number: int | None = None) -> None:
    """Does an open action from this play's own list."""
    offered.run(*(() if number is None else (number,)))
    steps.proceed(context)


def _input(offered: Offered, action: Action) -> int | None:
    if not offered.input:
        return None
    low, high = offered.input
    number = whole_number(action.argument.removeprefix(offered.action.argument).strip(), "The number")
    if not low <= number <= high:
        raise Refused(f"The number must be from {low} to {high}.")
    return number


def _find(context: Context, action: Action) -> Offered | None:
    verb, argument = action
    if verb in by_hand.COMMANDS and verb != "end":
        return None
    if verb == "eat" and argument:
        verb = "use"
    listing = actions(context, with_kit=verb in ("drop", "use", "wield", "eat", "swap"))
    fitting = [offered for offered in listing if offered.action.verb == verb]
    if verb == "test":
        score = score_named(context, argument)
        tests = [offered for offered in listing if offered.action.verb in ("roll", "test") and offered.enabled]
        fitting = [offered for offered in tests if offered.subject == score]
    elif verb in _NAMING:
        if not argument:
            raise Refused(f"Say what to {verb}.")
        fitting = _named(context, argument, fitting)
    else:
        if verb in ("turn", "target"):
            argument = str(whole_number(argument, "The number"))
        fitting = [offered for offered in fitting if _is_said(offered, argument)]
    return next((offered for offered in fitting if offered.enabled), fitting[0] if fitting else None)


def _is_said(offered: Offered, argument: str) -> bool:
    own = offered.action.argument
    return (not own or argument.split()[:1] == [own]) if offered.input else own == argument.lower()


def _named(context: Context, argument: str, among: list[Offered]) -> list[Offered]:
    names = [offered.subject for offered in among]
    if fold(argument) == fold(context.rules.gold_name):
        argument = "gold"
    if not matches(argument, names):
        # An equipment list says "two Meals" where the item is a Meal.
        argument = re.sub(r"(?i)^(\d+|two|five|an?|the) |s\b(?= of|$)", "", argument)
    if not matches(argument, names):
        return []
    name = by_hand.one_of(argument, names, "")
    return [offered for offered in among if offered.subject == name]


def _apply_unlisted(context: Context, action: Action) -> None:
    verb, argument = action
    game = context.game
    unrolled = game.creation is not None and not game.creation.rolled
    if verb == "pick" and game.creation and context.book.own_rules:
        verb = "learn"
    if verb in by_hand.COMMANDS:
        if unrolled or (game.status != "playing" and verb not in by_hand.ON_THE_CHART):
            raise Refused(_not_playing(context))
        game.by_hand += 1
        by_hand.COMMANDS[verb](context, argument)
    elif game.status != "playing":
        raise Refused(_NOT_NOW[verb].format(argument) if verb in _NAMING else _not_playing(context))
    elif verb == "test" and context.rules.combat == "opposed":
        test_score(context, score_named(context, argument))
    elif verb == "turn" and context.on_paper:
        if context.in_melee:
            raise Refused("Finish the fight first.")
        choices.leave(context, Choice(to=by_hand.section_number(context, argument)))
    elif verb == "roll" and context.fighting:
        raise Refused("Finish the fight first.")
    else:
        raise Refused(_NOT_NOW[verb].format(argument))


def _not_playing(context: Context) -> str:
    return "Finish making your hero first." if context.game.creation else "The book is won."
