"""The rows under a section's text, and where the cursor may safely start among them."""

from collections.abc import Mapping, Sequence

from turnto.rules import Action, Context, Offered, Verb, apply
from turnto.rules.chance import RollOutcome
from turnto.rules.choices import ending_may_be_wrong
from turnto.rules.combat import odds
from turnto.rules.combat.odds import FightOdds
from turnto.rules.hints import items_for
from turnto.session import Session
from turnto.view import paper
from turnto.view.chart import would_close
from turnto.view.choice_words import GO_ON, without_number
from turnto.view.models import Row, StoryView
from turnto.view.pack import effects

FIGHT, FIGHT_ON, ROLL = Action(Verb.FIGHT), Action(Verb.FIGHT_ALL), Action(Verb.ROLL)
_ORDER = {"prompt": 0, "loot": 1, "option": 2, "choice": 3}
_WAYS_BACK = (
    Row("Try your last choice again, with fresh dice", Action(Verb.RETRY)),
    Row("Undo the last action", Action(Verb.UNDO)),
    Row("The same hero, from the start", opens="restart"),
)
_NEW_HERO = Row("A new hero", opens="new hero")
_SUMMARY = Row("See how it went", opens="summary")


def offered_rows(session: Session, offers: Sequence[Offered]) -> tuple[Row, ...]:
    """A row for each of the referee's offers."""
    here, tried = session.game.visit.section, session.memory.tried
    optional = ((Verb.CHOOSE, "option"), (Verb.TEST, "prompt"))
    options = [one for one in offers if one.enabled and (one.action.verb, one.place) in optional]
    # Of the scores that may be tested, a page most often asks for luck.
    luck = session.context.rules.luck
    first_option = min(options, key=lambda one: not (luck and one.subject == luck.score), default=None)
    return tuple(
        Row(
            one.label,
            one.action,
            place=one.place,
            reason=one.reason,
            waiting=one.waiting,
            input=one.input,
            warning=one.warning,
            about=_about_pick(session.context, one) if one.place == "setup" else None,
            tried=one.place == "choice" and (here, one.action.number) in tried,
            direction=one.direction,
            spends=one.spends,
            hint=one.hint,
            hinted_items=tuple(items_for(session.context, one.hint)) if one.hint else (),
            is_first_option=one is first_option,
            lost_section=_lost_section(session.context, one),
        )
        for one in offers
    )


def _about_pick(context: Context, offer: Offered) -> str | None:
    rule = context.rules.disciplines.get(offer.subject)
    return f"{rule.about} {would_close(context, offer.subject)}".rstrip() if rule else None


def _lost_section(context: Context, offer: Offered) -> int | None:
    is_lost = offer.place == "choice" and context.by_hand and offer.action.number not in context.book.sections
    return offer.action.number if is_lost else None


def section_rows(
    session: Session,
    offers: Sequence[Offered],
    offered: Sequence[Row],
    fight_odds: FightOdds | None,
    outcomes: Sequence[RollOutcome],
    exits: Mapping[int, float],
) -> tuple[Row, ...]:
    """What is to be done here, and the ways on from an ending. `offered` has a row for each of `offers`."""
    if session.game.status == "dead":
        return (*(() if session.no_going_back else _WAYS_BACK), _NEW_HERO, _SUMMARY, *_not_the_end(session))
    fight = session.context.fighting
    # Fighting on has a key, and the present foe needs no turning on.
    left_out = (FIGHT_ON, Action(Verb.TARGET, numbers=(fight.target + 1,))) if fight else ()
    shown = [
        pair for pair in zip(offers, offered, strict=True) if pair[0].place in _ORDER and pair[0].action not in left_out
    ]
    rows = []
    for offer, row in sorted(shown, key=lambda pair: (_ORDER[pair[0].place], pair[0].action.verb is Verb.STARVE)):
        if offer.place == "choice":
            chance = sum(one.chance for one in outcomes if row.section in one.opens) if offer.reason else 0
            rows.append(_choice_row(offer, row, exits.get(offer.action.number, chance)))
        elif offer.reason:
            rows.append(row._replace(can_swap=bool(swaps_for(offers, offer))))
        elif offer.action.verb in (Verb.TAKE, Verb.BUY):
            item = session.context.item(offer.subject)
            rows.append(row._replace(effects=effects(session.context, item) or item.about))
        elif offer.action == FIGHT:
            rows.append(row._replace(fight_odds=fight_odds))
        elif offer.action == ROLL:
            # Where a roll only picks among the choices, each of those shows its own chance.
            rows.append(row._replace(roll_odds=tuple(one for one in outcomes if one.effects)))
        else:
            rows.append(row)
    if fight:
        first_choice = next((place for place, row in enumerate(rows) if row.place == "choice"), len(rows))
        switches = [row for row in offered if row.action and row.action.verb is Verb.POWER]
        rows[first_choice:first_choice] = [_switch_row(session.context, row, fight_odds) for row in switches]
    if session.context.on_paper and session.game.status == "playing":
        return paper.rows_around(session.context, offered, rows)
    return (*rows, *_last_rows(session, rows))


def _switch_row(context: Context, row: Row, odds_now: FightOdds | None) -> Row:
    """A power's switch, with the odds as they would be after it."""
    if not (odds_now and row.action):
        return row
    switched = context.copy()
    apply(switched, row.action)
    return row._replace(fight_odds=odds.fight_odds(switched))


def _choice_row(offer: Offered, row: Row, chance: float) -> Row:
    words = without_number(offer.label, offer.action.number) if offer.worded else GO_ON
    return row._replace(label=words or offer.label, number_in_words=words is None, chance=chance)


def _last_rows(session: Session, above: Sequence[Row]) -> tuple[Row, ...]:
    if session.game.status == "won":
        return _SUMMARY, Row("Back to the library", opens="library"), *_not_the_end(session)
    if any(row.action and row.action.verb is Verb.END for row in above):
        return (Row("A link was missed: go to a section", opens="goto"),)
    return ()


def _not_the_end(session: Session) -> tuple[Row, ...]:
    return (Row("This is no ending: go to a section", opens="goto"),) if ending_may_be_wrong(session.context) else ()


def swaps_for(offers: Sequence[Offered], wanted: Offered) -> list[Offered]:
    """The ways to make room for something that does not fit."""
    if wanted.action.verb not in (Verb.TAKE, Verb.BUY, Verb.PICK):
        return []
    return [one for one in offers if one.place == "swap" and one.subject == wanted.subject]


def last_option(shown: StoryView, after: Action | None) -> Action | None:
    """The option that `after` took from among the rows on show, or else the one that was taken before it."""
    for row in shown.rows:
        if after and row.action and row.place == "option" and not row.reason:
            as_taken = row.action.with_number(after.number) if row.input and after.numbers else row.action
            if as_taken == after:
                return row.action
    return shown.last_option


def safe_cursor(
    session: Session,
    offers: Sequence[Offered],
    rows: Sequence[Row],
    after: Action | None,
    option: Action | None,
    *,
    arrived: bool,
) -> int | None:
    """The row to mark. It is never one that costs something, unless the player has just chosen it."""
    if session.game.status == "dead":
        return 0
    if rows and rows[0] == paper.TURN:
        return 0
    if session.game.ending:
        wanted = [] if arrived else [Action(Verb.NEXT)]
    else:
        repeatable = any(row.action == option and row.place == "option" for row in rows)
        wanted = _safe_actions(session, offers, after, option if repeatable else None, arrived=arrived)
    for action in wanted:
        if places := [place for place, row in enumerate(rows) if row.action == action]:
            return min(places, key=lambda place: bool(rows[place].reason))
    return None


def _safe_actions(
    session: Session, offers: Sequence[Offered], after: Action | None, option: Action | None, *, arrived: bool
) -> list[Action]:
    """Best first: the same again, what is due, what may be taken, the `option` last taken, and the choices."""
    game, by_hand = session.game, session.context.by_hand
    again = [after] if after and not arrived and after.verb in (Verb.BUY, Verb.SELL, Verb.FIGHT) else []
    safe = [one for one in offers if one.enabled and not one.warning]
    wanted = [one for one in safe if one.place == "prompt" and not one.costly]
    if by_hand:
        wanted += [one for one in safe if one.place == "option" and one.action.verb in (Verb.ROLL, Verb.ANSWER)]
    own = {name for pile in game.visit.piles if pile.used for name in pile.items}
    wanted += [one for one in safe if one.action.verb is Verb.TAKE and (arrived or one.subject not in own)]
    if arrived:
        # The hero's own things, which have come back to hands that are full.
        wanted += [one for one in offers if one.action.verb is Verb.TAKE and one.subject in own]
    wanted += [one for one in offers if one.action == option]
    choices = [one for one in safe if one.place == "choice"]
    # One press too many, after the last thing is bought or sold, must not leave the shop.
    trading = any(action.verb is not Verb.FIGHT for action in again)
    # With no referee, only the text says which way is for a win.
    if not trading and not (by_hand and game.fight and len(choices) > 1):
        wanted += choices
    return [*again, *(one.action for one in wanted)]
