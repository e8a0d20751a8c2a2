"""Running a command, and turning whatever goes wrong into one message."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from turnto.cli.arguments import parser
from turnto.cli.interrupts import INTERRUPTED, unwrapping_ctrl_c
from turnto.cli.output import complain
from turnto.errors import TurntoError, WrongCall, reason_of

# Each command imports only what it needs, so that none pays for the others.
_MODULES = dict.fromkeys(("library", "play", "resume", "paper"), "game_commands")
_MODULES |= dict.fromkeys(("add", "get", "books", "saves"), "library_commands")
_MODULES |= dict.fromkeys(("check", "draft", "export", "schema", "simulate", "solve"), "author_commands")
_MODULES["heroes"] = "hero_commands"
_LOCALE_TOO_NARROW = "This locale cannot spell a file's name. Use a UTF-8 locale, or set PYTHONUTF8=1."


def _prepare_streams() -> None:
    """Replaces a closed standard stream with an empty one, and keeps each from failing on a character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123 (it lasts as long as the process)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace", encoding=stream.encoding if stream.isatty() else "utf-8")


def _skip_pydantic_plugins() -> None:
    """turnto uses none. Even when they are switched off, their loader imports 47 modules, so it is stood in for."""
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = list
    sys.modules.setdefault(loader.__name__, loader)


def _discard_unwritable_output() -> None:
    """Drops the output that cannot be written, or Python would complain again as it flushes at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    arguments = sys.argv[1:] if arguments is None else arguments
    options = parser(*arguments[:1]).parse_args(arguments)
    command = options.command or "library"
    # Loading modules and books makes little garbage, and looking for it takes a tenth of the time.
    gc.set_threshold(200_000)
    # Nor is any worth looking for at the exit.
    atexit.register(gc.freeze)
    _skip_pydantic_plugins()
    try:
        with unwrapping_ctrl_c():
            status: int = getattr(import_module(f"turnto.cli.{_MODULES[command]}"), command)(options)
        sys.stdout.flush()
    except TurntoError as error:
        complain(str(error))
        return 2 if isinstance(error, WrongCall) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_unwritable_output()
        return 0
    except OSError as error:
        _discard_unwritable_output()
        complain(f"{error.filename or 'Input or output failed'}: {reason_of(error)}.")
        return 1
    except Exception as bug:
        from turnto.bugs import report_bug

        is_locale_fault = isinstance(bug, UnicodeEncodeError) and sys.getfilesystemencoding() != "utf-8"
        complain(_LOCALE_TOO_NARROW if is_locale_fault else report_bug(bug))
        return 1
    return status
