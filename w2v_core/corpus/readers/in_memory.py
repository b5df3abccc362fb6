"""Rows from what a notebook holds: a DataFrame, strings, or lists of tokens."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from w2v_core.corpus.readers.layout import Contents, cell_text, check_width, distinct_names
from w2v_core.corpus.records import GivenAs
from w2v_core.errors import UserError

_KINDS = "Give a file's path, a DataFrame, a list of strings or a list of token lists."


class Given(NamedTuple):
    name: str
    contents: Contents
    sha256: str
    given_as: GivenAs


def read_object(data: object) -> Given:
    import pandas as pd

    if isinstance(data, dict | bytes) or not isinstance(data, Iterable) or hasattr(data, "read"):
        raise UserError(f"Text can't be taken from a value of type {type(data).__name__}. {_KINDS}")
    if isinstance(data, pd.DataFrame):
        check_width(data.shape[1])
        name, frame = "a DataFrame", data
    else:
        name, frame = "a list of texts", pd.DataFrame({"Text": pd.Series(list(data), dtype=object)})
    if frame.empty:
        raise UserError(f"The text is empty. {_KINDS}")
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    tokenised = frame is not data and any(_is_tokens(row[0]) for row in cells)
    if tokenised:
        name, rows = "a list of token lists", [[_joined(row[0], at)] for at, row in enumerate(cells)]
    else:
        rows = [[cell_text(list(cell) if _is_tokens(cell) else cell) for cell in row] for row in cells]
    columns = distinct_names([cell_text(column) for column in frame.columns])
    digest = hashlib.sha256()
    for row in ([tokenised, *columns], *rows):
        digest.update(json.dumps(row).encode())
    return Given(name, Contents(columns, rows, []), digest.hexdigest(), GivenAs.TOKENS if tokenised else GivenAs.TEXTS)


def _is_tokens(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _joined(tokens: Any, at: int) -> str:
    """White space inside a token becomes `_`, so that it stays one."""
    if tokens is not None and not _is_tokens(tokens):
        raise UserError(f"Item {at:,} is not a list of tokens, as others are. Give only strings, or only token lists.")
    return " ".join("_".join(cell_text(token).split()) for token in (() if tokens is None else tokens))
