"""Reading commands from standard input until it ends."""

import json
import sys

from turnto.lines.as_json import as_json
from turnto.lines.as_text import Narrator
from turnto.lines.console import Console, Reply
from turnto.session import Session
from turnto.words import clean


def run(session: Session, notices: list[str], *, as_objects: bool) -> None:
    console = Console(session)
    narrator = Narrator(console)
    prompt = "> " * (sys.stdin.isatty() and not as_objects)

    def show(reply: Reply) -> None:
        text = json.dumps(as_json(console, reply)) + "\n" if as_objects else f"{clean(narrator.tell(reply))}\n\n"
        print(text + prompt * (not console.finished), end="", flush=True)

    try:
        show(console.opening(notices))
        while not console.finished and (line := sys.stdin.readline()):
            show(console.send(line))
    finally:
        session.close()
