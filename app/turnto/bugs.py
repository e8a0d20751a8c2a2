"""Reporting a bug in turnto itself."""

import traceback

from turnto import __version__, paths
from turnto.storage.files import write_atomically


def report_bug(bug: BaseException) -> str:
    """Writes the traceback to a file, and returns the message for the player."""
    report = paths.home() / "bug-report.txt"
    try:
        write_atomically(
            report, f"turnto {__version__}\n{''.join(traceback.format_exception(bug))}".encode(errors="replace")
        )
        details = f" The details are in {report}."
    except OSError:
        details = ""
    saved = "Any game with autosave on is already saved up to its last action, and `turnto resume` goes on with it."
    return f"You have met a bug in turnto ({type(bug).__name__}: {str(bug)[:200]}). {saved}{details}"
