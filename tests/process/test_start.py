import sys

from tests.process.running import run
from tests.session.toll_road import begin

RESUME_AND_LIST_MODULES = """
import sys
from turnto.cli import main

main(["resume", "--plain"])
import turnto.ui.app, turnto.ui.screens.game
print(*sys.modules, file=sys.stderr)
"""
HEAVY = ("turnto.importers", "turnto.authoring", "httpx", "PIL", "pypdfium2", "jinja2", "mammoth", "importlib.metadata")


def test_resuming_imports_nothing_heavy(tmp_path):
    begin(tmp_path)
    result = run(program=[sys.executable, "-c", RESUME_AND_LIST_MODULES])
    assert "milestone" in result.stdout
    assert [module for module in result.stderr.split() if module.startswith(HEAVY)] == []
