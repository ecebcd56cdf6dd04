"""Imports point only up the table in docs/contributing.md."""

import ast
from pathlib import Path

import morphkey

LAYERS = [
    "base",
    "text",
    "corpus",
    "segment",
    "keyboard",
    "model",
    "evaluate",
    "trial",
    "export",
    "study",
    "report",
    "project",
    "workflows",
    "cli app __init__ __main__",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}
SOURCE = Path(morphkey.__file__).parent


def test_no_module_imports_from_a_later_layer():
    wrong = []
    for path in SOURCE.rglob("*.py"):
        own = DEPTH[path.relative_to(SOURCE).parts[0].removesuffix(".py")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "morphkey":
                parts = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                wrong += [(path.name, part) for part in parts if DEPTH.get(part, len(LAYERS)) > own]
    assert not wrong


def test_every_public_name_can_be_imported():
    assert all(getattr(morphkey, name).__name__ == name for name in morphkey.__all__)
    assert set(morphkey.__all__) <= set(dir(morphkey))
