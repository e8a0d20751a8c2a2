"""Runs turnto from a checkout, with nothing but Python 3.11 or later.

    python3 app/launch.py [ARGUMENTS]          plays; the arguments are turnto's own
    python3 app/launch.py --tests [ARGUMENTS]  runs the tests; the arguments are pytest's

The first run installs into .venv and needs the network. Later runs do not, until pyproject.toml changes or .venv
has to be made again.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MARKER = VENV / "installed-for"
"""Holds a line for the project and one for the Python, or else `UNFINISHED`."""
UNFINISHED = "unfinished"
INTERRUPTED = 130
_NETWORK_FAULT = re.compile(r"ConnectionError|ProxyError|Timeout|SSLError|from versions: none")


class StepFailed(Exception):
    """Carries the step's output."""


def project_stamp() -> str:
    return str(zlib.crc32((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)))


def python_stamp() -> str:
    """Changes when the Python that made .venv is upgraded or removed."""
    with suppress(OSError, ValueError):
        # On Windows .venv has only a stub, which starts the Python that this file names.
        named = re.findall(r"(?m)^executable = (.+)$", (VENV / "pyvenv.cfg").read_text(encoding="utf-8"))
        return " ".join(str(Path(python).stat().st_mtime_ns) for python in (PYTHON, *named))
    return "none"


def works() -> bool:
    """Whether .venv has a Python that starts, a whole pip and the main libraries."""
    with suppress(OSError):
        check = "import pip._internal.commands.install, turnto.api, turnto.ui.app"
        return not subprocess.run([PYTHON, "-c", check], capture_output=True).returncode
    return False


def run_step(title: str, *command: "str | Path") -> None:
    """Runs a command. On a terminal, one line shows the time that it has taken and the last thing that it said."""
    is_live, start = sys.stderr.isatty(), time.monotonic()
    print(f"  {title}", end="" if is_live else "\n", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("wb") as log:
        process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        with process:
            while process.poll() is None:
                time.sleep(0.1)
                if is_live:
                    said = Path(log.name).read_text(errors="replace").strip().rpartition("\n")[2]
                    show(f"{title} ({time.monotonic() - start:.0f} s) {said.strip()}")
        if is_live:
            show(title, end="\n")
        if process.returncode:
            raise StepFailed(Path(log.name).read_text(errors="replace").strip())


def show(line: str, end: str = "") -> None:
    width = shutil.get_terminal_size().columns - 3
    print(f"\r  {line[:width].ljust(width)}", end=end, file=sys.stderr, flush=True)


def install(*, afresh: bool) -> None:
    """The tests' tools come too, so that after one run both commands work offline."""
    if afresh:
        run_step("Making a Python environment", sys.executable, "-m", "venv", "--clear", VENV)
    MARKER.write_text(UNFINISHED)
    try:
        pip = ("-m", "pip", "install", "--disable-pip-version-check", "--editable", ".[test]")
        run_step("Fetching and installing libraries", PYTHON, *pip)
    except StepFailed:
        # pip has left things as they were, so what worked before must not be thrown away.
        MARKER.unlink()
        raise
    shorten_path_to_checkout()
    run_step("Compiling", PYTHON, "-m", "compileall", "-q", ROOT / "app" / "turnto")


def shorten_path_to_checkout() -> None:
    """Python 3.11 reads a .pth file in the locale's encoding, which garbles a path that is not ASCII."""
    for file in VENV.glob("**/site-packages/*turnto*.pth"):
        if not file.read_bytes().isascii():
            file.write_text(os.path.relpath(ROOT / "app", file.parent), encoding="utf-8")


def prepare() -> None:
    """Installs turnto, or mends the install, unless it is known to be whole."""
    marked = MARKER.read_text().split("\n") if MARKER.exists() else [""]
    if marked == [project_stamp(), python_stamp()]:
        return
    is_sound = marked != [UNFINISHED] and works()
    if marked[0] != project_stamp() or not is_sound:
        print(f"Installing turnto into {VENV}. This happens once.", file=sys.stderr)
        install(afresh=not is_sound)
    MARKER.write_text(f"{project_stamp()}\n{python_stamp()}")


def why_it_failed(output: str) -> str:
    if "ensurepip" in output:
        return "The install needs Python's venv module, which Debian and Ubuntu have as python3-venv."
    last_words = "\n".join(output.splitlines()[-20:])
    cause = "The install could not fetch its libraries. It needs the network" if _NETWORK_FAULT.search(output) else ""
    return f"{last_words}\n{cause or 'The install failed'}. Run the same command to try again."


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python the player has)
        sys.exit("turnto needs Python 3.11 or later.")
    try:
        prepare()
    except KeyboardInterrupt:
        print("\nThe install was stopped. Run the same command to begin it again.", file=sys.stderr)
        return INTERRUPTED
    except (StepFailed, OSError) as error:
        sys.exit(why_it_failed(str(error)))
    is_testing = arguments[:1] == ["--tests"]
    command = [str(PYTHON), "-m", *(["pytest", *arguments[1:]] if is_testing else ["turnto", *arguments])]
    if is_testing:
        os.chdir(ROOT)
    if os.name != "nt":
        # In place of this process, so that signals reach the game itself.
        os.execv(PYTHON, command)
    # Windows sends Ctrl+C to both, and it is the game's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
