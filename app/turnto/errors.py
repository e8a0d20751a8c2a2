"""The errors that a player may see. Each carries one message that is ready to print."""

from pathlib import Path


class TurntoError(Exception):
    """A fault in what the player gave us, as opposed to a bug."""


class FileError(TurntoError):
    """A book, rule set or save that cannot be used."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


class NewerFormat(FileError):
    """A file that is whole, but that a later turnto wrote."""


class EditedCopy(FileError):
    """A book that was not added, as the library's copy has edits of the player's and cannot be read."""


class Stopped(TurntoError):
    """Raised by a progress callback, once the player has asked a long job to stop."""

    def __init__(self) -> None:
        super().__init__("Stopped. Nothing was left half done.")


class Refused(TurntoError):
    """An action that the rules do not allow now. The game is unchanged."""


class DiceNeeded(Refused):
    """The player throws their own dice, and has not given enough faces."""

    def __init__(self, count: int, low: int, high: int, purpose: str) -> None:
        thrown = "a die" if count == 1 else f"{count} dice"
        self.request = f"Throw {thrown} ({low} to {high}) {purpose}."
        super().__init__(f"{self.request} Enter `dice{' N' * count}`, then repeat the command.")
        self.count = count


def reason_of(error: OSError) -> str:
    # Windows has several wordings of its own for this one.
    if isinstance(error, FileNotFoundError):
        return "no such file or directory"
    return (error.strerror or str(error)).lower()


class WrongCall(TurntoError):
    """A command line with invalid arguments. The exit status is 2."""
