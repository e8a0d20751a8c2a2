"""The player's lasting settings."""

from pathlib import Path
from typing import NamedTuple

import tomli_w

from turnto import paths
from turnto.book.reading import read_toml
from turnto.errors import FileError, Refused, reason_of
from turnto.storage.files import write_atomically
from turnto.words import listed, matches

THEMES = ("dark", "light", "high-contrast", "parchment")
WIDTHS = range(40, 201)
NAMES = ("theme", "text_width", "odds", "animation")


class Settings(NamedTuple):
    theme: str = "dark"
    text_width: int = 78
    odds: bool = True
    animation: bool = True

    def changed(self, name: str, value: str) -> "Settings":
        match matches(name, NAMES), value.lower():
            case ["theme"], wanted if len(themes := matches(wanted, THEMES)) == 1:
                return self._replace(theme=themes[0])
            case ["text_width"], width if width.isdecimal() and len(width) < 4 and int(width) in WIDTHS:
                return self._replace(text_width=int(width))
            case ["odds"], "on" | "true" | "off" | "false" as switch:
                return self._replace(odds=switch in ("on", "true"))
            case ["animation"], "on" | "true" | "off" | "false" as switch:
                return self._replace(animation=switch in ("on", "true"))
        raise Refused(
            f"The settings are theme ({listed(THEMES, 'or')}), text_width ({WIDTHS[0]} to {WIDTHS[-1]}), "
            "odds (on or off) and animation (on or off)."
        )


def _path() -> Path:
    return paths.home() / "settings.toml"


def load() -> tuple[Settings, str | None]:
    """The settings, and a warning if their file is at fault, in which case the defaults stand in."""
    settings, warning = Settings(), None
    try:
        stored = read_toml(_path()) if _path().exists() else {}
    except (FileError, OSError) as error:
        return settings, f"{error} The usual settings are used."
    for name in NAMES:
        try:
            settings = settings.changed(name, str(stored.get(name, getattr(settings, name))))
        except Refused as error:
            warning = f"{_path()}: {name} is ignored. {error}"
    return settings, warning


def store(settings: Settings) -> str | None:
    """Writes the settings file. Returns a warning if that fails."""
    try:
        write_atomically(_path(), tomli_w.dumps({"format": 1} | {name: getattr(settings, name) for name in NAMES}))
    except OSError as error:
        return f"{_path()} could not be written: {reason_of(error)}. The setting holds until you quit."
    return None
