"""How each earlier format reads as today's. Nothing else in the lab knows of them.

Migrations run as things are read, and change nothing on disk. They spell their values out: a new setting gets the
value that older runs really had, which need not be its default.
"""

from collections.abc import Callable
from typing import Any, Literal

FORMAT = 2

Raw = dict[str, Any]
Kind = Literal["table", "corpus", "model", "pin", "answer"]

FORMAT_1_COOKIE = "w2v_visitor"  # the same for every class on a machine
FORMAT_1_MANIFEST = "sizes.json"
_CLEANING_1 = {"tokens": "letters", "language": "en", "lemmas": False}


def _table_1(table: Raw) -> Raw:
    return table | {"in_memory": False, "token_columns": [], "chosen": {}, "used": {}, "sheets": []}


def _corpus_1(corpus: Raw) -> Raw:
    return {
        "part": None,
        **corpus,
        "rules": 2,
        "cleaning": corpus["cleaning"] | _CLEANING_1,
        "longest": None,
        "notes": [],
    }


def _model_1(model: Raw) -> Raw:
    model = {"versions": {}, **model, "attempt": 0}
    if model["kind"] == "pretrained":
        return model | {"source": {"path": None, "offer": None, **model["source"]}}
    text, warm_start = model["corpus"], model["settings"]["warm_start"]
    return model | {
        "text": text
        | {"corpus": text["key"], "rules": 2, "checksum": None, "in_memory": False, "chosen": {}, "used": {}},
        "settings": model["settings"] | _CLEANING_1 | {"blend": False, "spelling": 0, "sample_rule": "word2vec"},
        "warm_start": {"name": warm_start, "fingerprint": None} if warm_start else None,
        "role": "lesson" if model.get("lesson") else "repeat" if model.get("repeat") else "model",
        "split": model.get("split"),
    }


# From each format to the next.
_STEPS: dict[int, dict[Kind, Callable[[Raw], Raw]]] = {1: {"table": _table_1, "corpus": _corpus_1, "model": _model_1}}


def migrated_record(kind: Kind, record: Raw) -> Raw:
    for number in range(record["format"], FORMAT):
        record = _STEPS[number][kind](record)
    return record


def migrated_manifest(sizes: dict[str, int]) -> Raw:
    """Format 1 had no checksums."""
    return {name: {"size": size, "checksum": None} for name, size in sizes.items()}


def migrated_checkpoint(arrays: Raw) -> Raw:
    """Format 1 took checkpoints only between two blocks of text."""
    if "place" not in arrays:
        return arrays
    epoch, block, seconds, *sums = arrays["place"]
    tensors = {name: array for name, array in arrays.items() if name not in ("place", "logs")}
    return tensors | {"position": [epoch, block, 0], "seconds": seconds, "epoch_loss": sums}
