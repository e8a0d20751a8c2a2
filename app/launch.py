"""Runs turnto from a checkout, with nothing but Python 3.11 or later.

    python3 app/launch.py [ARGUMENTS]          plays; the arguments are turnto's own
    python3 app/launch.py --tests [ARGUMENTS]  runs the tests; the arguments are pytest's

The first run installs into .venv and needs the network. Later runs do not, until pyproject.toml changes.
"""

import compileall
import os
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    """The tests' tools come too, so that after one run both commands work offline."""
    marker = VENV / "installed-for"
    wanted = str(zlib.crc32((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)))
    if PYTHON.exists() and marker.exists() and marker.read_text() == wanted:
        return
    print(f"Installing turnto into {VENV}. This happens once.", file=sys.stderr)
    try:
        if not PYTHON.exists() or subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]"]
        subprocess.run(pip, cwd=ROOT, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        compileall.compile_dir(ROOT / "app" / "turnto", quiet=2)
        marker.write_text(wanted)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("The install failed. It needs the network, and Python's venv module (python3-venv on Debian).")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python the player has)
        sys.exit("turnto needs Python 3.11 or later.")
    install()
    if arguments[:1] == ["--tests"]:
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "turnto", *arguments]
    if os.name != "nt":
        # In place of this process, so that signals reach the game itself.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
