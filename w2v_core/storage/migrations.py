"""How each earlier format reads as today's. Nothing else in the lab knows of them.

Migrations run as things are read, and change nothing on disk. They spell their values out: a new setting gets the
value that older runs really had, which need not be its default.

A step from one format to the next names only the kinds that it changes. Each is then migrated wherever it is stored:
settings, for one, are in a model's record, in a sweep's trials and in a pack.
"""

from collections.abc import Callable
from typing import Any, Literal

FORMAT = 2
UNSTAMPED_FORMAT = 2  # of outcomes, trials and packs that don't state theirs

Raw = dict[str, Any]
Kind = Literal[
    "table",
    "corpus",
    "model",  # the record of a run, a sweep or an import
    "settings",
    "origin",  # the text that a run learns from
    "outcome",
    "planned trial",
    "ended trial",
    "pin",
    "pin in a report",
    "answer",
    "pack index",
]

# For each kind that holds others: their fields, and their kinds.
_PARTS: dict[Kind, dict[str, Kind]] = {
    "model": {"settings": "settings", "text": "origin"},
    "planned trial": {"settings": "settings", "text": "origin"},
    "pin in a report": {"pin": "pin"},
    "answer": {"pin": "pin"},
    "pack index": {"record": "model", "outcome": "outcome", "table": "table"},
}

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
    warm_start = model["settings"]["warm_start"]
    return model | {
        "text": model["corpus"],
        "warm_start": {"name": warm_start, "fingerprint": None} if warm_start else None,
        "role": "lesson" if model.get("lesson") else "repeat" if model.get("repeat") else "model",
        "split": model.get("split"),
    }


def _settings_1(settings: Raw) -> Raw:
    return settings | _CLEANING_1 | {"blend": False, "spelling": 0, "sample_rule": "word2vec"}


def _origin_1(text: Raw) -> Raw:
    return text | {"corpus": text["key"], "rules": 2, "checksum": None, "in_memory": False, "chosen": {}, "used": {}}


# From each format to the next.
STEPS: dict[int, dict[Kind, Callable[[Raw], Raw]]] = {
    1: {"table": _table_1, "corpus": _corpus_1, "model": _model_1, "settings": _settings_1, "origin": _origin_1},
}


def migrated(kind: Kind, record: Raw, stored_format: int) -> Raw:
    """A record of the `stored_format`, as today's format would have it."""
    for number in range(stored_format, FORMAT):
        record = _after_step(number, kind, record)
    return record


def _after_step(number: int, kind: Kind, record: Raw) -> Raw:
    """The record's own migration comes first, and then those of its parts."""
    if migration := STEPS[number].get(kind):
        record = migration(record)
    for field, part_kind in _PARTS.get(kind, {}).items():
        if record.get(field) is not None:
            record = record | {field: _after_step(number, part_kind, record[field])}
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
