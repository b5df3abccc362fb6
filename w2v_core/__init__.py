"""Word2Vec Lab: learn, train and compare word embeddings."""

from w2v_core.api import delete, download, export, import_vectors, inspect, list_models, load, resume, split, train
from w2v_core.errors import UserError
from w2v_core.queries import analogy, compare, evaluate, methods, neighbours, search, why
from w2v_core.workspace.home import Workspace

__all__ = [
    "UserError",
    "Workspace",
    "analogy",
    "compare",
    "delete",
    "download",
    "evaluate",
    "export",
    "import_vectors",
    "inspect",
    "list_models",
    "load",
    "methods",
    "neighbours",
    "resume",
    "search",
    "split",
    "train",
    "why",
]
