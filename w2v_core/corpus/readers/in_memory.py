"""Rows from what a notebook holds: a DataFrame, strings, or lists of tokens."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from w2v_core.corpus.readers.layout import Contents, cell_text, check_width, distinct_names
from w2v_core.errors import UserError

_KINDS = "Give a file's path, a DataFrame, a list of strings or a list of token lists."
_MOST_WORDS_IN_TOKEN = 20


class Given(NamedTuple):
    name: str
    contents: Contents
    sha256: str
    tokens: list[str]  # the columns that hold lists of them


def read_object(data: object) -> Given:
    import pandas as pd

    if isinstance(data, dict | bytes) or not isinstance(data, Iterable) or hasattr(data, "read"):
        raise UserError(f"Text can't be taken from a value of type {type(data).__name__}. {_KINDS}")
    if isinstance(data, pd.DataFrame):
        name, frame = "a DataFrame", data
    elif (items := list(data)) and all(isinstance(item, Mapping) for item in items):
        name, frame = "a list of records", pd.DataFrame(items)
    else:
        texts = [getattr(item, "words", item) for item in items]  # gensim's TaggedDocument
        name = "a list of token lists" if any(map(_is_list, texts)) else "a list of texts"
        frame = pd.DataFrame({"Text": pd.Series(texts, dtype=object)})
    check_width(frame.shape[1])
    if frame.empty:
        raise UserError(f"The text is empty. {_KINDS}")
    names = distinct_names([cell_text(column) for column in frame.columns])
    columns, tokens = [], []
    for title, cells in zip(names, frame.astype(object).where(frame.notna(), None).to_numpy().T.tolist(), strict=True):
        flaw = _flaw(cells) if any(map(_is_list, cells)) else ""
        if flaw and len(names) == 1:
            raise UserError(flaw)
        if not flaw and any(map(_is_list, cells)):
            tokens.append(title)
            columns.append(list(map(_joined, cells)))
        else:
            columns.append([cell_text(list(cell) if _is_list(cell) else cell) for cell in cells])
    rows, digest = list(map(list, zip(*columns, strict=True))), hashlib.sha256()
    for row in (tokens, names, *rows):
        digest.update(json.dumps(row).encode())
    return Given(name, Contents(names, rows, []), digest.hexdigest(), tokens)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _flaw(cells: list[Any]) -> str:
    """Why these are not lists of tokens, if they aren't."""
    for at, tokens in enumerate(cells):
        if tokens is not None and not _is_list(tokens):
            return f"Item {at:,} is not a list of tokens, as others are. Give only strings, or only token lists."
        for token in () if tokens is None else tokens:
            if _is_list(token):
                return f"Item {at:,} holds lists, and not tokens. Give each document as one flat list."
            if isinstance(token, str) and token.count(" ") >= _MOST_WORDS_IN_TOKEN:
                return f"Item {at:,} holds a whole text as one token. Give the texts alone, or a DataFrame."
    return ""


def _joined(tokens: Any) -> str:
    """White space inside a token becomes `_`, so that it stays one."""
    return " ".join("_".join(cell_text(token).split()) for token in (() if tokens is None else tokens))
