"""Handing a picture or a PDF to the desktop's own viewer."""

import os
import subprocess
import sys
from pathlib import Path

from turnto.errors import Refused, reason_of

# The desktop would run a script or a program as readily as show it, and a book names these files.
_VIEWABLE = (".png", ".gif", ".jpg", ".jpeg", ".webp", ".pdf")


def open_in_viewer(path: Path) -> None:
    if path.suffix.lower() not in _VIEWABLE:
        raise Refused(f"{path} is no picture or PDF, so turnto does not open it.")
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            quiet = subprocess.DEVNULL
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path.absolute()], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise Refused(f"No viewer could be started ({reason_of(error)}). The file is {path}") from None
