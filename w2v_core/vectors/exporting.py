"""Writing word2vec's binary and text formats, most frequent word first."""

from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from w2v_core.errors import UserError
from w2v_core.storage import staged_file
from w2v_core.vectors.model import Model

_IS_BINARY = {".bin": True, ".txt": False, ".vec": False}


def write_vectors(model: Model, path: Path) -> None:
    """The format follows the extension, and a further `.gz` compresses."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _IS_BINARY:
        raise UserError(
            f'"{path.name}" names no format. End it in .bin for binary or .txt for text, with or without .gz.'
        )
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}. Create it or choose another.")
    keyed = KeyedVectors(model.dim)
    keyed.index_to_key, keyed.key_to_index, keyed.vectors = model.words, model.rows, model.vectors
    keyed.expandos["count"] = np.arange(len(model.words), 0, -1)  # gensim writes in this order
    with staged_file(path.absolute()) as scratch:
        keyed.save_word2vec_format(str(scratch), binary=_IS_BINARY[suffix])
