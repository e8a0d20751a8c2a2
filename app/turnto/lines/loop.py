"""Reading commands from standard input until it ends."""

import json
import sys

from turnto.lines.as_json import as_json
from turnto.lines.as_text import Narrator
from turnto.lines.console import Console, Reply
from turnto.rules.action import MAX_LINE
from turnto.session import Session
from turnto.words import clean


def run(session: Session, notices: list[str], *, as_objects: bool) -> str | None:
    """Plays until the input ends or the player quits. Returns a warning if the game could not be saved."""
    console = Console(session)
    narrator = Narrator(console)
    prompt = "> " if sys.stdin.isatty() and not as_objects else ""

    def show(reply: Reply) -> None:
        text = json.dumps(as_json(console, reply)) + "\n" if as_objects else f"{clean(narrator.tell(reply))}\n\n"
        print(text if console.finished else text + prompt, end="", flush=True)

    if session.is_new and not as_objects:
        notices = [*notices, f"Your name is {session.save.hero_name}. `name TEXT` changes it."]
    try:
        show(console.opening(notices))
        while not console.finished and (line := _read_line()):
            show(console.send(line))
    finally:
        session.close()
    return session.warning


def _read_line() -> str:
    """Reads one line. Of one that is too long to be a command, only enough is kept to refuse it."""
    line = rest = sys.stdin.readline(2 * MAX_LINE)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(2**16) if len(line) > MAX_LINE else ""
    return line
