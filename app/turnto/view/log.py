"""The view of the fight and the log."""

from turnto.rules import Context, chart, ignoring
from turnto.rules.combat.odds import fight_odds
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import terms_now
from turnto.session import Session
from turnto.state import Fight
from turnto.view.models import Fighter, FightView, Flash, LogView

_SIX_SIDED = range(1, 7)


def log_view(session: Session, *, with_odds: bool) -> LogView:
    context = session.context
    # The log is read afresh from the history when a game is opened, and then none of it is new.
    is_logged = bool(session.events and session.log) and session.events[-1] is session.log[-1]
    return LogView.model_construct(
        section=context.visit.section,
        fight=_fight_view(context, session.save.hero_name, with_odds=with_odds),
        roll=tuple(context.visit.last_roll),
        has_pips=context.rules.faces == _SIX_SIDED,
        events=tuple(session.log),
        latest=len(session.events) if is_logged else 0,
        flash=_flash(session) if is_logged else None,
    )


def _flash(session: Session) -> Flash | None:
    game, before, health = session.game, session.previous, session.context.rules.health
    kinds = {event.kind for event in session.events}
    if "end" in kinds and game.status == "dead":
        return "death"
    if "outcome" in kinds and game.fight and game.fight.outcome == "won":
        return "win"
    was = before.hero.scores.get(health) if before else None
    if kinds & {"loss", "round"} and was and session.context.health < was.current:
        return "wound"
    return "throw" if kinds & {"roll", "round"} else None


def _fight_view(context: Context, hero_name: str, *, with_odds: bool) -> FightView | None:
    fight = context.game.fight
    if not fight:
        return None
    terms, system = terms_now(context, fight), system_of(context.rules)
    hero = Fighter(hero_name, terms.skill, context.health, chart.ceiling(context, context.rules.health))
    if fight.points is not None:
        hero = hero._replace(health=fight.points, initial_health=fight.encounter.points or fight.points)
    shows_double = bool(fight.double) or fight.last_by_double
    if shows_double:
        hero = hero._replace(name="Your double", health=fight.double)
    foes = [
        Fighter(foe.name, foe.skill, health, foe.health)
        for foe, health in zip(fight.encounter.foes, fight.health, strict=True)
    ]
    fled_without_a_round = fight.outcome == "evaded" and not system.evading_takes_a_round
    if not fled_without_a_round:
        hero, *foes = _with_last_round(fight, hero, foes)
    return FightView(
        round=fight.round,
        outcome=fight.outcome,
        hero=hero,
        foes=tuple(foes),
        target=fight.target,
        points=fight.points,
        double=fight.double if fight.encounter.double else None,
        shows_double=shows_double,
        together=fight.encounter.together,
        foes_throw=system.foes_throw,
        skill_name=context.rules.name_of(context.rules.skill),
        base_skill=terms.base,
        bonuses=tuple(terms.parts),
        foe_skill=terms.foe.skill,
        ratio=terms.ratio,
        ratio_words=terms.result,
        ratio_is_new=terms.ratio != fight.last_ratio,
        ignored=ignoring.in_words(fight),
        odds=fight_odds(context) if with_odds else None,
    )


def _with_last_round(fight: Fight, hero: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The hero and then the foes, each with the dice and the wounds of the last round."""
    fighters = [hero, *foes]
    skills = [fight.last_skill, *(foe.skill for foe in foes)]
    losses = [sum(fight.last_taken), *fight.last_dealt]
    blows = [sum(fight.last_dealt), *fight.last_taken]
    # Those who have joined since, or all before the first round, have no part in it.
    took_part = [
        fighter._replace(dice=tuple(dice), total=sum(dice) + skill, lost=lost, dealt=dealt)
        for fighter, dice, skill, lost, dealt in zip(fighters, fight.last_dice, skills, losses, blows, strict=False)
    ]
    return took_part + fighters[len(took_part) :]
