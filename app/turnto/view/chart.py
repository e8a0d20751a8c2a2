"""The view of the action chart: scores, disciplines and rank."""

from turnto.rules import Context, chart, powers, progression
from turnto.state import Hero
from turnto.view.models import ChartView, Score, Switch


def chart_view(context: Context, before: Hero | None = None, *, name: str = "") -> ChartView:
    """`before` is the hero before the latest action, to mark what that changed."""
    rules, hero = context.rules, context.game.hero
    scores = []
    for key in rules.scores:
        score = hero.scores[key]
        change = score.current - (before or hero).scores.get(key, score).current
        initial = chart.ceiling(context, key)
        scores.append(Score(key, rules.name_of(key), score.current, initial, change, key == rules.health))
    return ChartView.model_construct(
        name=name,
        scores=tuple(scores),
        disciplines=tuple(map(context.full_name, hero.disciplines)),
        former_disciplines=tuple(map(context.full_name, hero.former_disciplines)),
        circles=tuple(progression.closed_circles(rules, hero.disciplines)),
        powers=tuple(Switch(key, one.name, key == hero.power) for key, one in powers.held(context).items() if one.cost),
        rank=context.rank,
        changed=before is not None and before.scores != hero.scores,
    )
