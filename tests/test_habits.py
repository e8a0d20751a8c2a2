"""The source does no arithmetic on truth values: an `if` or a conditional expression says it more plainly."""

import ast
from pathlib import Path

import pytest

APP = Path(__file__).parents[1] / "app"
TRUTH_FUNCTIONS = {"bool", "any", "all", "isinstance", "startswith", "endswith"}


def is_truth_value(node):
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in TRUTH_FUNCTIONS
    return False


def multiplies_by_truth_value(node):
    match node:
        case ast.BinOp(left, ast.Mult(), right) | ast.AugAssign(left, ast.Mult(), right):
            return is_truth_value(left) or is_truth_value(right)
    return False


def faulty_lines(source):
    return sorted(node.lineno for node in ast.walk(ast.parse(source)) if multiplies_by_truth_value(node))


@pytest.mark.parametrize("factor", ["(a == b)", "bool(a)", "(not a)", "any(a)", "all(a)", "(a or b)", "a.endswith(b)"])
def test_each_kind_of_truth_value_is_found(factor):
    assert faulty_lines(f"'s' * {factor}\n{factor} * 2\nx *= {factor}\n'-' * len(a)") == [1, 2, 3]


def test_nothing_is_multiplied_by_a_truth_value():
    files = sorted(APP.rglob("*.py"))
    assert files
    assert [f"{path.relative_to(APP)}:{line}" for path in files for line in faulty_lines(path.read_bytes())] == []
