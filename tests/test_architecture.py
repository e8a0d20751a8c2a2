"""Imports point one way, and never in a circle."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import turnto

ROOT = Path(turnto.__file__).parent
LAYERS = [
    {"ui", "lines", "cli", "api", "bugs", "__main__"},
    {"session", "view", "authoring"},
    {"rules", "storage", "importers"},
    {"state", "book"},
    {"desktop", "errors", "paths", "words", "__init__", "__version__"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def imports():
    """Each as the importing file, its part of the package, and the words of the imported name."""
    for path in ROOT.rglob("*.py"):
        inside = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{inside} has a relative import"
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield str(inside), inside.parts[0].removesuffix(".py"), (prefix + alias.name).split(".")


IMPORTS = list(imports())


def module_name(file):
    return ".".join(("turnto", *Path(file).with_suffix("").parts)).removesuffix(".__init__")


def import_graph():
    """The modules that each module imports, be it at the top, in a function or under TYPE_CHECKING."""
    graph = {module_name(path.relative_to(ROOT)): set() for path in ROOT.rglob("*.py")}
    for file, _, name in IMPORTS:
        if name[0] == "turnto":
            whole = ".".join(name)
            graph[module_name(file)].add(whole if whole in graph else ".".join(name[:-1]))
    return graph


def test_every_part_has_a_layer():
    assert {part for _, part, _ in IMPORTS} - DEPTH.keys() == set()


def test_no_part_imports_from_a_layer_above_it():
    ours = [(file, part, name[1]) for file, part, name in IMPORTS if name[0] == "turnto" and name[1:]]
    assert [(file, other) for file, part, other in ours if DEPTH[other] < DEPTH[part]] == []


def test_the_referee_knows_nothing_of_files():
    assert [file for file, part, name in IMPORTS if part == "rules" and name[1:2] in (["storage"], ["importers"])] == []


def test_only_the_full_screen_imports_textual():
    assert {part for _, part, name in IMPORTS if name[0] == "textual"} == {"ui"}


def test_there_is_no_import_cycle():
    graph = import_graph()
    assert "turnto.errors" in graph["turnto.api"]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        pytest.fail(" imports ".join(reversed(cycle.args[1])))


def test_no_pane_imports_a_session_even_by_way_of_another_module():
    graph = import_graph()
    reached = {name for name in graph if name.startswith("turnto.ui.panes.")}
    while more := {other for name in reached for other in graph[name]} - reached:
        reached |= more
    assert "turnto.view.models" in reached
    assert [name for name in reached if name.startswith(("turnto.session", "turnto.storage"))] == []
