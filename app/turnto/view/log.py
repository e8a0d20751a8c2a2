"""The view of the fight and the log."""

from turnto.rules import Context
from turnto.rules.combat.odds import fight_odds
from turnto.rules.combat.terms import terms_now
from turnto.session import Session
from turnto.view.models import FightView, Foe, LogView


def log_view(session: Session, *, with_odds: bool) -> LogView:
    # The log is read afresh from the history when a game is opened, and then none of it is new.
    is_logged = bool(session.events and session.log) and session.events[-1] is session.log[-1]
    return LogView.model_construct(
        fight=_fight_view(session.context, with_odds=with_odds),
        events=tuple(session.log),
        latest=len(session.events) if is_logged else 0,
    )


def _fight_view(context: Context, *, with_odds: bool) -> FightView | None:
    fight = context.game.fight
    if not fight:
        return None
    terms = terms_now(context, fight)
    foes = zip(fight.encounter.foes, fight.health, strict=True)
    return FightView(
        round=fight.round,
        outcome=fight.outcome,
        foes=tuple(Foe(foe.name, foe.skill, health, foe.health) for foe, health in foes),
        target=fight.target,
        together=fight.encounter.together,
        skill_name=context.rules.name_of(context.rules.skill),
        base_skill=terms.base,
        bonuses=tuple(terms.parts),
        foe_skill=terms.foe.skill,
        ratio=terms.ratio,
        ratio_words=terms.result,
        ratio_is_new=terms.ratio != fight.last_ratio,
        odds=fight_odds(context) if with_odds else None,
    )
