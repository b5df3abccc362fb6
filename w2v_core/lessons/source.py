"""The textbook engine's own code, read from its file so that showing it doesn't load PyTorch."""

import ast
from pathlib import Path

from w2v_core import training

FILE = Path(training.__file__).with_name("textbook.py")


def source_of(name: str) -> str:
    text = FILE.read_text(encoding="utf-8")
    kinds = (ast.ClassDef, ast.FunctionDef)
    node = next(node for node in ast.walk(ast.parse(text)) if isinstance(node, kinds) and node.name == name)
    return "\n".join(line[node.col_offset :] for line in text.splitlines()[node.lineno - 1 : node.end_lineno])
