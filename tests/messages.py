"""The English messages in the modules that the app runs, as the templates under which they are translated."""

import ast
from pathlib import Path

import morphkey

SOURCE = Path(morphkey.__file__).parent
# How many arguments come before the problem, for each way to make an error or a finding.
MAKERS = {
    "InputError": 0,
    "NotText": 0,
    "refusal": 0,
    "error": 0,
    "_fault": 0,
    "Finding": 1,
    "note": 1,
    "note_once": 1,
    "skip": 0,
}


def templates(node):
    """Each text that an expression may be, with {} for what is filled in."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)]
    if isinstance(node, ast.IfExp):
        return templates(node.body) + templates(node.orelse)
    return [text for each in node.elts for text in templates(each)] if isinstance(node, ast.Tuple) else []


def messages_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name in MAKERS:
                yield from (text for each in node.args[MAKERS[name] :][:2] for text in templates(each))
            elif name in ("progress", "Meter"):
                yield from (text for each in node.args[:2] for text in templates(each))
        elif isinstance(node, ast.Assign) and {"problem", "remedy", "reason", "step"} & {
            *ast.unparse(node.targets[0]).strip("()").split(", ")
        }:
            yield from templates(node.value)
