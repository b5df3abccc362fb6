"""Writing a model for other programs, most frequent word first."""

import re
from pathlib import Path

import numpy as np

from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

_IS_BINARY = {".bin": True, ".txt": False, ".vec": False}


def export_paths(path: Path) -> list[Path]:
    """The files that exporting to `path` writes. The format follows the extension, and a further `.gz` compresses."""
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}. Create it or choose another.")
    if path.suffix.lower() == ".tsv":
        return [path, path.with_name(f"{path.stem}-metadata.tsv")]
    if _format(path) not in _IS_BINARY:
        raise UserError(
            f'"{path.name}" names no format. End it in .bin for binary or .txt for text, with or without .gz, '
            "or in .tsv for the TensorBoard Projector."
        )
    return [path]


def write_vectors(model: Model, paths: list[Path]) -> None:
    """To paths that end as `export_paths` gave them."""
    if len(paths) == 2:
        _write_projector_pair(model, *paths)
    else:
        model.to_gensim(copy=False).save_word2vec_format(str(paths[0].absolute()), binary=_IS_BINARY[_format(paths[0])])


def _format(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _write_projector_pair(model: Model, vectors: Path, metadata: Path) -> None:
    """One column of labels takes no header. The Projector skips a blank line, so white space in a key is escaped."""
    labels = (re.sub(r"[\s\ufeff]", lambda space: ascii(space[0])[1:-1], word) or "_" for word in model.words)
    np.savetxt(vectors, model.vectors, "%.9g", "\t")
    metadata.write_text("".join(f"{label}\n" for label in labels), encoding="utf-8", newline="\n")
