"""What a screen may ask of the app. The app imports the screens, so they know it only by this."""

from collections.abc import Sequence
from typing import Protocol, cast

from textual.dom import DOMNode

from turnto.session import Session
from turnto.storage.settings import Settings


class Host(Protocol):
    settings: Settings

    def play(self, session: Session, notices: Sequence[str] = (), *, show_intro: bool = False) -> None: ...

    def open_library(self) -> None: ...

    def list_keys(self) -> None: ...

    def change_setting(self, name: str, value: str) -> str | None: ...


def host(node: DOMNode) -> Host:
    """The app that a screen or widget is running in."""
    return cast("Host", node.app)
