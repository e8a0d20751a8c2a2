"""All that a key, a row or the palette can open during a game, by name. Each screen is imported as it opens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from turnto.book.prose import escape
from turnto.desktop import open_in_viewer
from turnto.errors import Refused
from turnto.rules import Action, Verb
from turnto.ui import keys
from turnto.ui.controller import Controller
from turnto.view import story

if TYPE_CHECKING:
    from turnto.ui.modals.reader import Leave

_WAYS_BACK = ("save", "load", "restart")


def open_by_name(game: Controller, name: str) -> None:
    if name in _WAYS_BACK and (refusal := game.session.no_going_back):
        game.tell(refusal)
    elif name in _OPENERS:
        _OPENERS[name](game)
    else:
        from turnto.ui import forms

        forms.BY_NAME[name](game)


def open_item(game: Controller, name: str) -> None:
    """Asks what to do with a carried item, or with a coin by its name. For any other name, it opens the inventory."""
    from turnto.ui.item_actions import ask_what_to_do
    from turnto.view.inventory import inventory_view

    carried = (item for group in inventory_view(game.session).groups for item in group.items)
    if item := next((item for item in carried if item.name == name), None):
        ask_what_to_do(game, item)
    else:
        _inventory(game)


def show_notices(game: Controller, notices: Sequence[str]) -> None:
    _read(game, "Before you begin", "\n".join(f"- {escape(notice)}" for notice in notices), leave="go on")


def _read(game: Controller, title: str, text: str, otherwise: str = "", leave: Leave = "back") -> None:
    """Opens a text to read, or says `otherwise` if there is none."""
    from turnto.ui.modals import Reader

    if text:
        game.show(Reader(title, text, leave))
    else:
        game.tell(otherwise)


def _inventory(game: Controller) -> None:
    from turnto.ui.screens.inventory import Inventory

    game.show(Inventory(game))


def _chart(game: Controller) -> None:
    from turnto.ui.screens.action_chart import ActionChart
    from turnto.view.action_chart import action_chart_view

    game.show(ActionChart(action_chart_view(game.session.context, game.session.save.hero_name)))


def _timeline(game: Controller) -> None:
    from turnto.ui.screens.timeline import Timeline

    game.show(Timeline(game))


def _map(game: Controller) -> None:
    from turnto.ui.screens.route_map import RouteMap

    game.show(RouteMap(game), partial(open_by_name, game))


def _plan(game: Controller) -> None:
    from turnto.ui.screens.plan import PlanScreen

    game.show(PlanScreen(game), partial(open_by_name, game))


def _journal(game: Controller) -> None:
    from turnto.ui.screens.journal import Journal

    game.show(Journal(game))


def _palette(game: Controller) -> None:
    from turnto.ui.commands import Palette

    game.show(Palette())


def _settings(game: Controller) -> None:
    from turnto.ui.screens.settings import SettingsScreen

    game.screen.app.push_screen(SettingsScreen(), lambda _: game.refresh())


def _rules(game: Controller) -> None:
    from turnto.ui.screens.rulebook import RulebookScreen
    from turnto.view.rulebook import rulebook_view

    game.show(RulebookScreen(rulebook_view(game.session.context)))


def _recap(game: Controller) -> None:
    from turnto.view.past import recap

    _read(game, "Where you left off", recap(game.session), leave="play on")


def _summary(game: Controller) -> None:
    from turnto.view.past import summary

    _read(game, "How it went", summary(game.session))


def _keys(game: Controller) -> None:
    from turnto.ui.screens.key_help import KeyHelp

    groups = keys.WHILE_CREATING if game.session.game.creation else keys.WHILE_PLAYING
    game.show(KeyHelp(groups))


def _story(game: Controller) -> None:
    text = story.front_matter(game.session.context.book, whole=True)
    _read(game, "The story so far", text, "This book has no introduction.")


def _footnotes(game: Controller) -> None:
    notes = (f"**{place}.** {note}" for place, note in enumerate(game.session.context.section.footnotes, 1))
    _read(game, "Footnotes", "\n\n".join(notes), "This section has no footnote.")


def _picture(game: Controller) -> None:
    from turnto.ui.screens.picture import PictureScreen

    session, page = game.session, story.book_map(game.session.context.book)
    named = story.pictures_at_hand(session.context)
    if pictures := [(picture.caption, path) for picture in named if (path := session.loaded.asset(picture.file))]:
        game.show(PictureScreen(pictures, page))
    else:
        missing = "This book's pictures are not in the library." if named else "There is no picture here."
        _read(game, page.title if page else "", page.text if page else "", missing)


def _pdf(game: Controller) -> None:
    page = game.view.story.pdf_page
    try:
        if (path := game.session.loaded.asset(game.session.context.book.source)) is None:
            raise Refused("This book did not come from a PDF.")
        open_in_viewer(path)
    except Refused as refusal:
        game.tell(str(refusal))
    else:
        game.tell(f"The PDF is opening. This section is on page {page}." if page else "The PDF is opening.")


def _export(game: Controller) -> None:
    from turnto.view.printout import export_chart

    try:
        path = export_chart(game.session)
    except Refused as refusal:
        game.tell(str(refusal))
    else:
        game.ask("Your chart is ready to print", f"Open this page in a browser:\n{path}", [], otherwise="OK")


def _load(game: Controller) -> None:
    from turnto.ui.screens.saved import SavedGames

    session = game.session

    def load(path: Path) -> None:
        warning = "If that is an earlier save of this game, what you have done since is given up."
        start_afresh = partial(game.host.play, session)
        game.confirm(warning, "Load it", partial(game.do, Action(Verb.LOAD, path.stem), start_afresh))

    game.show(SavedGames(session.autosave.path if session.autosave else None), load)


def _library(game: Controller) -> None:
    if game.session.autosave and not game.session.warning:
        game.host.open_library()
    else:
        game.confirm("This game is not being saved.", "Leave it all the same", game.host.open_library)


_OPENERS: dict[str, Callable[[Controller], object]] = {
    "inventory": _inventory,
    "chart": _chart,
    "timeline": _timeline,
    "map": _map,
    "plan": _plan,
    "journal": _journal,
    "palette": _palette,
    "settings": _settings,
    "rules": _rules,
    "intro": lambda game: _read(game, "The story so far", game.session.context.book.intro, leave="begin"),
    "recap": _recap,
    "summary": _summary,
    "pages": lambda game: _read(game, "The book's own rules", story.rules_pages(game.session.context.book)),
    "story": _story,
    "keys": _keys,
    "footnotes": _footnotes,
    "picture": _picture,
    "pdf": _pdf,
    "load": _load,
    "library": _library,
    "export": _export,
}
