"""The colours. Text names a role, such as `dim` or `accent bold`, and the theme says what that looks like."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

_LIGHT_THEMES = ("light", "parchment")
_ROLES = ("ground", "text", "dim", "rule", "accent", "good", "bad", "info", "cursor")
_COLOURS = {
    "dark": ("#15171c", "#dcd7c9", "#8b909c", "#4a505e", "#e6b455", "#93c47d", "#ea7b72", "#82b4dc", "#30323a"),
    "light": ("#fbfaf7", "#23252b", "#676b75", "#b4b7bf", "#935a00", "#276e2c", "#b3261e", "#1c5d99", "#e6e3da"),
    "high-contrast": (
        "#000000",
        "#ffffff",
        "#c6c6c6",
        "#ffffff",
        "#ffff00",
        "#5fff5f",
        "#ff8787",
        "#5fffff",
        "#0000af",
    ),
    "parchment": ("#f2e6c9", "#33261a", "#73624b", "#b39d74", "#8f2d14", "#3b6420", "#a3200f", "#274f73", "#e0cea3"),
}
PALETTES = {name: dict(zip(_ROLES, colours, strict=True)) for name, colours in _COLOURS.items()}


@cache
def textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name=name,
        primary=palette["accent"],
        secondary=palette["rule"],
        accent=palette["accent"],
        error=palette["bad"],
        success=palette["good"],
        foreground=palette["text"],
        background=palette["ground"],
        surface=palette["cursor"],
        dark=name not in _LIGHT_THEMES,
        variables={
            **{role: palette[role] for role in ("dim", "rule", "good", "bad", "info")},
            **dict.fromkeys(("scrollbar", "scrollbar-hover"), palette["dim"]),
            **dict.fromkeys(("scrollbar-background", "scrollbar-background-hover"), palette["cursor"]),
        },
    )


@cache
def style(theme: str, roles: str) -> Style:
    """The look of those roles in a painted pane. Of several colours, the last wins."""
    palette, words = PALETTES.get(theme, PALETTES["dark"]), roles.split()
    colours = [palette[word] for word in words if word in palette and word != "cursor"]
    return Style(
        color=colours[-1] if colours else palette["text"],
        bgcolor=palette["cursor" if "cursor" in words else "ground"],
        bold="bold" in words or None,
        italic="italic" in words or None,
        reverse="reverse" in words or None,
    )
