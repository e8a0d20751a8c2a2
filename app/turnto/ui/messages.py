"""The messages that the game's widgets send up to their screen."""

from textual.message import Message

from turnto.view.models import Row


class RowChosen(Message):
    """The player has chosen one of the rows under the text."""

    def __init__(self, row: Row) -> None:
        super().__init__()
        self.row = row


class ItemClicked(Message):
    """The player has clicked in the pack: on the thing of that name, or with no name on none."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
