"""What a pack holds. Its files have fixed names, so no name in a zip ever becomes a path."""

import zipfile
from pathlib import Path

import msgspec

from w2v_core.corpus.records import TableRecord
from w2v_core.workspace.records import ImportRecord, Outcome, RunRecord

FORMAT = 1
INDEX = "word2vec-lab-pack.json"
TEXT = "text.jsonl"  # a list of cells for each row
PINS = "pins.jsonl"
REPORTS = ("progress.jsonl", "epochs.jsonl", "scores.jsonl")
WATCHED, FRAME_EPOCHS, FRAMES = "watch.jsonl", "snapshots.jsonl", "snapshots.f16"
START_ROWS, START_VECTORS = "start_rows.npy", "start_vectors.npy"


class Versioned(msgspec.Struct):
    format: int


class Index(Versioned):
    record: RunRecord | ImportRecord
    outcome: Outcome
    table: TableRecord | None  # if the text is inside


def is_pack(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return INDEX in archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        return False
