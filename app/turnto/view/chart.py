"""The view of the action chart: scores, disciplines and rank."""

from turnto.book.progression import Circle
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, chart, powers, progression
from turnto.rules.bonuses import usual_bonuses
from turnto.rules.combat.terms import terms_now
from turnto.state import Hero
from turnto.view.models import ChartView, Score, Switch


def _with_state(context: Context, discipline: str) -> str:
    return (
        f"{discipline} (lost for this book)" if discipline in context.hero.suspended else context.full_name(discipline)
    )


def chart_view(context: Context, before: Hero | None = None, *, name: str = "") -> ChartView:
    """`before` is the hero before the latest action, to mark what that changed."""
    rules, hero = context.rules, context.game.hero
    scores = []
    for key in rules.scores:
        score = hero.scores[key]
        change = score.current - (before or hero).scores.get(key, score).current
        initial = chart.ceiling(context, key)
        bonuses = _skill_bonuses(context) if key == rules.skill else ()
        title, uncapped = rules.name_of(key), rules.scores[key].uncapped
        scores.append(Score(key, title, score.current, initial, change, key == rules.health, bonuses, uncapped))
    return ChartView.model_construct(
        name=name,
        scores=tuple(scores),
        counters=tuple((key, hero.counters.get(key, 0)) for key in context.book.shown_counters),
        disciplines=tuple(_with_state(context, name) for name in hero.disciplines),
        former_disciplines=tuple(map(context.full_name, hero.former_disciplines)),
        former_title="Innate" if set(hero.former_disciplines) <= set(context.rules.innate) else "From earlier books",
        circles=tuple(progression.closed_circles(rules, hero.disciplines)),
        powers=tuple(Switch(key, one.name, key == hero.power) for key, one in powers.held(context).items() if one.cost),
        rank=context.rank,
        changed=before is not None and before.scores != hero.scores,
    )


def _skill_bonuses(context: Context) -> tuple[tuple[str, int], ...]:
    """Those of the next round, or out of a fight those that the hero can count on."""
    fight = context.fighting
    return tuple(terms_now(context, fight).parts if fight else usual_bonuses(context))


def circle_bonus(rules: RuleSet, circle: Circle) -> str:
    return ", ".join(f"+{bonus} {rules.name_of(score)}" for score, bonus in circle.adds.items())


def would_close(context: Context, discipline: str) -> str:
    """The circles that learning this discipline would make whole, with what they give."""
    rules = context.rules
    names = [] if discipline in context.hero.disciplines else progression.circles_closed_by(context, discipline)
    return " ".join(f"Closes the {name}: {circle_bonus(rules, rules.circles[name])}." for name in names)
