"""Running a command, and turning whatever goes wrong into one message."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from turnto.cli.arguments import parser
from turnto.cli.output import complain
from turnto.errors import TurntoError, WrongCall

# Each command imports only what it needs, so that none pays for the others.
_MODULES = dict.fromkeys(("library", "play", "resume", "paper"), "playing")
_MODULES |= dict.fromkeys(("add", "get", "books", "saves"), "shelving")
_MODULES |= dict.fromkeys(("check", "simulate"), "authoring")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace", encoding=stream.encoding if stream.isatty() else "utf-8")
    options = parser().parse_args(arguments)
    command = options.command or "library"
    try:
        status: int = getattr(import_module(f"turnto.cli.{_MODULES[command]}"), command)(options)
        sys.stdout.flush()
    except TurntoError as error:
        complain(str(error))
        return 2 if isinstance(error, WrongCall) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Otherwise Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as bug:
        from turnto.bugs import apology

        complain(apology(bug))
        return 1
    return status
