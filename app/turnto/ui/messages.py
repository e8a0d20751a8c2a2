"""The messages that the game's widgets send up to their screen."""

from dataclasses import dataclass

from textual.message import Message

from turnto.view.models import Row


@dataclass
class RowChosen(Message):
    """The player has chosen one of the rows under the text."""

    row: Row


@dataclass
class ItemClicked(Message):
    """The player has clicked in the pack: on the thing of that name, or with no name on none."""

    name: str
