"""The editor keeps to Textual's public names, so that a new version of Textual does not break it."""

import ast
import importlib
import inspect

import pytest

from tests.support import ROOT

FILES = sorted((ROOT / "listbuilder/tui").glob("*.py"))


def private_names(tree):
    nodes = list(ast.walk(tree))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def own_names(cls):
    """The names that a class defines in its body or sets on `self`."""
    nodes = ast.walk(ast.parse(inspect.getsource(cls).strip()))
    stored = (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return {*vars(cls), *(node.attr for node in stored)}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_private_name_of_textual_is_used_or_overwritten(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    module = importlib.import_module(f"listbuilder.tui.{path.stem}")
    clashes = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            clashes += [name for name in (*node.module.split("."), *(n.name for n in node.names)) if name[0] == "_"]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            clashes += [node.attr] if node.attr in private_names(node) else []
        elif isinstance(node, ast.ClassDef):
            bases = [base for base in getattr(module, node.name).__mro__ if base.__module__.startswith("textual")]
            clashes += [name for base in bases for name in private_names(node) & own_names(base)]
    assert clashes == []
