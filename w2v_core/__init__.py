"""Word2Vec Lab: learn, train and compare word embeddings."""

from w2v_core.api import delete, export, import_vectors, inspect, list_models, load, neighbours, train
from w2v_core.errors import UserError
from w2v_core.workspace.home import Workspace

__all__ = [
    "UserError",
    "Workspace",
    "delete",
    "export",
    "import_vectors",
    "inspect",
    "list_models",
    "load",
    "neighbours",
    "train",
]
