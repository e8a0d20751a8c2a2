"""All that a key or the palette can open during a game, by name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from turnto.book.prose import escape
from turnto.desktop import open_in_viewer
from turnto.errors import Refused
from turnto.ui import keys
from turnto.ui.screens import forms
from turnto.ui.screens.dialogs import confirm
from turnto.ui.screens.inventory import Inventory
from turnto.ui.screens.key_help import KeyHelp
from turnto.ui.screens.looking_back import Journal, RouteMap, Timeline
from turnto.ui.screens.palette import Palette
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.screens.reader import Reader
from turnto.ui.screens.rulebook import RulebookScreen
from turnto.ui.screens.saved import SavedGames
from turnto.ui.screens.settings import SettingsScreen
from turnto.view import past, story
from turnto.view.rulebook import rulebook_view

_CREATING = [
    keys.Key("enter", "", "", "Pick, or put back"),
    keys.Key("r", "", "", "Pick the rest at random, and begin"),
    keys.Key("b", "", "", "Begin"),
    keys.Key("pgup pgdn", "", "", "Move through the text"),
]


def _read(screen: PlayingScreen, title: str, text: str, otherwise: str = "", leave: str = "back") -> None:
    if text:
        screen.app.push_screen(Reader(title, text, leave))
    else:
        screen.tell(otherwise)


def _keys(screen: PlayingScreen) -> None:
    if screen.session.game.creation:
        groups = [("Making a hero", _CREATING), ("At any time", keys.ANY_TIME), ("By hand", keys.BY_HAND[:2])]
    else:
        groups = [("Playing", keys.READING + keys.PLAYING), ("At any time", keys.ANY_TIME), ("By hand", keys.BY_HAND)]
    screen.app.push_screen(KeyHelp(groups))


def _footnotes(screen: PlayingScreen) -> None:
    notes = "\n\n".join(
        f"**{place}.** {note}" for place, note in enumerate(screen.session.context.section.footnotes, 1)
    )
    _read(screen, "Footnotes", notes, "This section has no footnote.")


def _picture(screen: PlayingScreen) -> None:
    from turnto.ui.screens.picture import PictureScreen

    session, page = screen.session, story.book_map(screen.session.context.book)
    named = story.pictures_at_hand(session.context)
    if pictures := [(picture.caption, path) for picture in named if (path := session.loaded.asset(picture.file))]:
        screen.app.push_screen(PictureScreen(pictures, page))
    else:
        missing = "This book's pictures are not in the library." if named else "There is no picture here."
        _read(screen, page.title if page else "", page.text if page else "", missing)


def _pdf(screen: PlayingScreen) -> None:
    context = screen.session.context
    try:
        if (path := screen.session.loaded.asset(context.book.source)) is None:
            raise Refused("This book did not come from a PDF.")
        open_in_viewer(path)
        screen.tell(
            "The PDF is opening." + f" This section is on page {context.section.page}." * bool(context.section.page)
        )
    except Refused as refusal:
        screen.tell(str(refusal))


def _load(screen: PlayingScreen) -> None:
    session = screen.session

    def load(path: Path | None) -> None:
        if path is None:
            return
        command = partial(screen.action_command, f"load {path.stem}", partial(screen.turnto.play, session))
        confirm(
            screen, "If that is an earlier save of this game, what you have done since is given up.", "Load it", command
        )

    screen.app.push_screen(SavedGames(session.autosave.path if session.autosave else None), load)


def _notices(screen: PlayingScreen) -> None:
    _read(screen, "Before you begin", "\n".join(f"- {escape(notice)}" for notice in screen.notices), leave="go on")


OPENERS: dict[str, Callable[[PlayingScreen], object]] = {
    "inventory": lambda screen: screen.app.push_screen(Inventory(screen)),
    "timeline": lambda screen: screen.app.push_screen(Timeline(screen)),
    "map": lambda screen: screen.app.push_screen(RouteMap(screen)),
    "journal": lambda screen: screen.app.push_screen(Journal(screen)),
    "palette": lambda screen: screen.app.push_screen(Palette(screen)),
    "settings": lambda screen: screen.app.push_screen(SettingsScreen(), lambda _: screen.show_game()),
    "rules": lambda screen: screen.app.push_screen(RulebookScreen(rulebook_view(screen.session.context))),
    "intro": lambda screen: _read(screen, "The story so far", screen.session.context.book.intro, leave="begin"),
    "story": lambda screen: _read(
        screen,
        "The story so far",
        story.front_matter(screen.session.context.book, whole=True),
        "This book has no introduction.",
    ),
    "recap": lambda screen: _read(screen, "Where you left off", past.recap(screen.session), leave="play on"),
    "summary": lambda screen: _read(screen, "How it went", past.summary(screen.session)),
    "pages": lambda screen: _read(screen, "The book's own rules", story.rules_pages(screen.session.context.book)),
    "keys": _keys,
    "footnotes": _footnotes,
    "picture": _picture,
    "pdf": _pdf,
    "load": _load,
    "notices": _notices,
    "note": forms.note,
    "save": forms.save,
    "add": forms.add,
    "change": forms.change,
    "enemy": forms.enemy,
    "goto": forms.goto,
    "set": forms.set_score,
    "outfit": forms.outfit,
    "restart": forms.restart,
    "new hero": forms.new_hero,
    "remove": partial(forms.one_word_form, "remove", "Remove an item", "Its name"),
    "learn": partial(forms.one_word_form, "learn", "Learn a discipline", "Its name, and its weapon if it has one"),
    "forget": partial(forms.one_word_form, "forget", "Forget a discipline", "Its name"),
    "bonus": partial(forms.one_word_form, "bonus", "A bonus for this fight", "How much, such as 2 or -3"),
    "test": partial(forms.one_word_form, "test", "Test a score", "Its name"),
    "dice": partial(forms.one_word_form, "dice", "Queue your own throws", "The faces, with spaces between"),
}
