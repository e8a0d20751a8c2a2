"""The roster as the player sees it: where each hero is, his chart, and where he can go."""

from collections.abc import Mapping
from typing import NamedTuple

from turnto.book import series
from turnto.errors import TurntoError
from turnto.rules import Context
from turnto.session import restoring, roster
from turnto.session.roster import ListedHero
from turnto.storage import library
from turnto.view.chart import chart_view
from turnto.view.models import ChartView, PackView
from turnto.view.pack import pack_view
from turnto.view.shelf import standing


class HeroView(NamedTuple):
    """All about one hero. Making it opens his game and its book, so a list makes it for the marked hero only."""

    chart: ChartView | None = None
    pack: PackView | None = None
    one_life: bool = False
    problem: str = ""
    """Why there is no chart, if there is none."""


def hero_view(hero: ListedHero) -> HeroView:
    try:
        context = _present_context(hero)
    except TurntoError as error:
        return HeroView(problem=str(error))
    return HeroView(chart_view(context, name=hero.name), pack_view(context), context.game.one_life)


def _present_context(hero: ListedHero) -> Context:
    return restoring.load(hero.latest.path).context if hero.latest else roster.context_at(hero.checkpoints[-1])


def book_titles() -> dict[str, str]:
    """The title of each book that is in the library or can be downloaded, by its id."""
    return {book.id: book.title for book in series.volumes()} | {one.id: one.title for one in library.entries()[0]}


def whereabouts(hero: ListedHero, titles: Mapping[str, str]) -> tuple[str, str]:
    """The title of the book that the hero is in, and where he stands in it."""
    if hero.latest:
        return hero.latest.title, standing(hero.latest)
    return titles.get(hero.book, hero.book), "won" if hero.status == "won" else "at the start"
