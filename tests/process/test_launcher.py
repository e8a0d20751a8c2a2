"""The launcher, in a checkout of a tiny project that needs no network to install."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.process.running import posix_only, run

pytestmark = posix_only
PROJECT = 'build-system = { requires = [], build-backend = "backend", backend-path = ["."] }\n'
BACKEND = """
import os, signal, zipfile

def build_editable(folder, *_, **__):
    if os.environ.get("PRESS_CTRL_C"):
        os.killpg(0, signal.SIGINT)
    if os.environ.get("DISK_IS_FULL"):
        raise SystemExit("No space left on device")
    name = "turnto-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("_turnto.pth", os.path.abspath("app"))
        wheel.writestr("turnto-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: turnto\\nVersion: 1")
        wheel.writestr("turnto-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any")
        wheel.writestr("turnto-1.dist-info/RECORD", "")
    return name
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "Spielbücher"
    (root / "app" / "turnto" / "ui").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "app" / "launch.py", root / "app")
    files = {"pyproject.toml": PROJECT, "backend.py": BACKEND, "app/turnto/__main__.py": "print('played')"}
    for name, text in (files | {"app/turnto/api.py": "", "app/turnto/ui/app.py": ""}).items():
        (root / name).write_text(text)
    return root


def launch(checkout, **variables):
    environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""} | variables
    return run(program=[sys.executable, checkout / "app" / "launch.py"], env=environment, start_new_session=True)


def test_it_mends_an_install_that_was_stopped_or_has_lost_its_python(checkout):
    stopped = launch(checkout, PRESS_CTRL_C="1")
    assert stopped.returncode == 130 and "was stopped" in stopped.stderr and "Traceback" not in stopped.stderr

    shutil.rmtree(next(checkout.glob(".venv/lib/*/site-packages/pip/_internal")))
    for python in checkout.glob(".venv/bin/python*"):
        python.unlink()
        python.symlink_to(checkout / "removed")
    (checkout / ".venv" / "installed-for").unlink()
    mended = launch(checkout)
    assert mended.stdout == "played\n" and "Making a Python environment" in mended.stderr
    assert next(checkout.glob(".venv/lib/*/site-packages/_turnto.pth")).read_bytes().isascii()
    assert launch(checkout).stderr == ""

    (checkout / "pyproject.toml").write_text(f"{PROJECT}\n")
    failed = launch(checkout, DISK_IS_FULL="1")
    assert failed.returncode == 1 and "No space left" in failed.stderr and "network" not in failed.stderr
