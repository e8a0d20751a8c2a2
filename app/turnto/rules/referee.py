"""The one list of what may be done, and doing it."""

from turnto.book.model import Choice
from turnto.errors import Refused
from turnto.rules import by_hand, choices, creation, inventory, pack, powers, prompts, sequel, steps, ways
from turnto.rules.action import NOTHING, Action, Offered, Verb
from turnto.rules.combat import fight
from turnto.rules.combat.systems import system_of
from turnto.rules.context import Context
from turnto.rules.naming import coin_named, discipline_and_weapon, item_named, score_named
from turnto.rules.throws import test_score
from turnto.words import fold, matches

_KIT_VERBS = {Verb.DROP, Verb.USE, Verb.WIELD, Verb.EAT, Verb.SWAP}
_NAMING_VERBS = {Verb.TAKE, Verb.BUY, Verb.SELL, Verb.PICK, Verb.UNPICK, Verb.STORE, Verb.RECLAIM}
_NAMING_VERBS |= _KIT_VERBS - {Verb.EAT}


def actions(context: Context, *, with_kit: bool = True) -> list[Offered]:
    """Every action, open or shut, but for the by-hand ones. Each is bound to this `context`.

    Without `with_kit`, it leaves out using, wielding, dropping and swapping, which are many and seldom wanted.
    """
    status = context.game.status
    if status == "dead":
        return list(choices.offers(context))
    if status == "creating":
        listing = [*creation.offers(context), *inventory.loot(context, with_swaps=with_kit)]
    else:
        listing = _due(context) if status == "playing" else list(sequel.offers(context))
        listing += [*inventory.loot(context, with_swaps=with_kit), *choices.offers(context)]
    if with_kit:
        return [*listing, *inventory.kit(context), *inventory.hands_and_purse(context), *powers.switches(context)]
    return listing + inventory.due_meal(context)


def _due(context: Context) -> list[Offered]:
    """The fight, the prompt and the options of the section."""
    listing = [*fight.offers(context), *powers.rescues(context), *powers.spells(context), *prompts.offers(context)]
    if listing and (sent_on := choices.sent_on(context)):
        for offered in listing:
            if offered.place == "prompt":
                offered.reason = offered.reason or sent_on
    return listing


def apply(context: Context, action: Action) -> None:
    """Changes `context.game` and adds to its events. After `Refused` it may be half changed, so act on a copy."""
    if action.verb is Verb.GOTO and choices.ending_may_be_wrong(context):
        context.game.ending = None
    if context.game.status == "dead":
        raise Refused("The hero's story is over.")
    action = ways.as_turn(context, action)
    offered = _find(context, action)
    if offered is None:
        _apply_unlisted(context, action)
        steps.proceed(context)
    elif offered.reason:
        raise Refused(offered.reason)
    else:
        perform(context, offered, _number_given(offered, action))


def perform(context: Context, offered: Offered, number: int | None = None) -> None:
    """Does an open action from this context's own list."""
    if number is None:
        offered.run()
    else:
        offered.run(number)
    steps.proceed(context)


def _number_given(offered: Offered, action: Action) -> int | None:
    """The stake or the answer, which follows any number of the offered action's own."""
    if not offered.input:
        return None
    low, high = offered.input
    number = action._replace(numbers=action.numbers[len(offered.action.numbers) :]).number
    if not low <= number <= high:
        raise Refused(f"The number must be from {low} to {high}.")
    return number


def _find(context: Context, action: Action) -> Offered | None:
    """The listed action that the player means. Of several, an open one."""
    if action.verb is Verb.POWER or (action.verb in by_hand.COMMANDS and action.verb is not Verb.END):
        return None
    if action.verb is Verb.EAT and action.name:
        action = action._replace(verb=Verb.USE)
    listing = actions(context, with_kit=action.verb in _KIT_VERBS)
    if action.verb is Verb.TEST:
        score = score_named(context, action.name)
        throws = [offered for offered in listing if offered.action.verb in (Verb.ROLL, Verb.TEST)]
        fitting = [offered for offered in throws if offered.enabled and offered.subject == score]
    elif action.verb is Verb.TURN:
        fitting = ways.meant(context, action, [offered for offered in listing if offered.action.verb is Verb.TURN])
    else:
        same_verb = [offered for offered in listing if offered.action.verb is action.verb]
        fitting = _named(context, action, same_verb) if action.verb in _NAMING_VERBS else _exact(action, same_verb)
    return min(fitting, key=lambda offered: not offered.enabled, default=None)


def _exact(action: Action, among: list[Offered]) -> list[Offered]:
    def is_meant(offered: Offered) -> bool:
        own = offered.action
        numbers = action.numbers[: len(own.numbers)] if offered.input else action.numbers
        return (own.name, own.numbers) == (action.name.lower(), numbers)

    return [offered for offered in among if is_meant(offered)]


def _named(context: Context, action: Action, among: list[Offered]) -> list[Offered]:
    if not action.name:
        raise Refused(f"Say what to {action.verb}.")
    if action.verb is Verb.SWAP:
        return _swaps_named(context, action, among)
    wanted = action.name
    if action.verb in (Verb.PICK, Verb.UNPICK):
        discipline, weapon = discipline_and_weapon(context, wanted)
        wanted = f"{discipline} {weapon}" if weapon else wanted
    coin = coin_named(context, wanted)
    if action.numbers and not coin:
        wanted = f"{wanted} {action.number}"
    # A sum and `nothing` are meant only when said in full, so that `drop gold` can be short for a Golden Key.
    items = [offered.subject for offered in among if not offered.input and offered.subject != NOTHING]
    if fold(wanted) == NOTHING or (coin and action.numbers):
        items = []
    name = item_named(context, wanted, items) or coin or fold(wanted)
    return [offered for offered in among if offered.subject == name]


def _swaps_named(context: Context, action: Action, swaps: list[Offered]) -> list[Offered]:
    """Either item may be left unnamed where that leaves no doubt."""
    # An item's own name may have "for" in it.
    if whole := [swap for swap in swaps if fold(swap.command) == fold(str(action))]:
        return whole
    new, old = action.name, action.other
    if not old and not matches(new, [swap.subject for swap in swaps]):
        new, old = "", new
    if new:
        taken = item_named(context, new, [swap.subject for swap in swaps])
        swaps = [swap for swap in swaps if swap.subject == taken]
    if old:
        left = item_named(context, old, [swap.leaves for swap in swaps])
        swaps = [swap for swap in swaps if swap.leaves == left]
    return swaps if len({swap.action for swap in swaps}) == 1 else []


def _apply_unlisted(context: Context, action: Action) -> None:
    """Does a by-hand action, or one that is too open-ended to list. Refuses any other, with the reason."""
    game, verb = context.game, action.verb
    if verb is Verb.PICK and game.creation and not context.rules.enforced:
        verb = Verb.LEARN
    if verb in by_hand.COMMANDS:
        unrolled = game.creation is not None and not game.creation.rolled
        if unrolled or (game.status != "playing" and verb not in by_hand.ON_THE_CHART):
            raise Refused(_not_playing(context))
        game.by_hand += 1
        by_hand.COMMANDS[verb](context, action)
    elif verb is Verb.WIELD and fold(action.name) == NOTHING:
        pack.wield(context, None)
    elif verb is Verb.USE and (reason := powers.why_no_rescue(context, action.name)):
        raise Refused(reason)
    elif verb is Verb.POWER:
        powers.switch_named(context, action.name, on=action.other == "on")
    elif game.status != "playing":
        raise _not_now(context, action) if verb in _NAMING_VERBS else Refused(_not_playing(context))
    elif verb is Verb.TEST and system_of(context.rules).tests_any_score:
        test_score(context, score_named(context, action.name))
    elif verb is Verb.TURN and context.on_paper:
        if context.in_melee or context.visit.aside:
            raise Refused(prompts.waiting_for(context))
        choices.leave(context, Choice(to=by_hand.section_number(context, action.number)))
    elif verb is Verb.ROLL and context.fighting:
        raise Refused("Finish the fight first.")
    else:
        raise _not_now(context, action)


def _not_now(context: Context, action: Action) -> Refused:
    from turnto.rules.refusals import why_not_now

    return Refused(why_not_now(context, action))


def _not_playing(context: Context) -> str:
    return "Finish making your hero first." if context.game.creation else "The book is won."
