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


class Refused(TurntoError):
    """An action that the rules do not allow now. The game is unchanged."""


class DiceNeeded(Refused):
    """The player throws their own dice, and has not given enough faces."""

    def __init__(self, count: int, low: int, high: int) -> None:
        thrown = "a die" if count == 1 else f"{count} dice"
        super().__init__(f"Throw {thrown} ({low} to {high}) and enter: dice{' N' * count}. Then repeat the command.")
        self.count, self.low, self.high = count, low, high


def reason_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
