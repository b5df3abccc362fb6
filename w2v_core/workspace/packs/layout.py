"""What a pack holds. Its files have fixed names, so no name in a zip ever becomes a path."""

import os
import zipfile
from pathlib import Path

import msgspec

from w2v_core.corpus.records import TableRecord
from w2v_core.errors import UserError, existing_file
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


def folder_in(archive: zipfile.ZipFile) -> str | None:
    """What its files' names start with: a pack that was unzipped and zipped again has them in a folder."""
    return next((name.removesuffix(INDEX) for name in archive.namelist() if name.rpartition("/")[2] == INDEX), None)


def is_pack(path: Path) -> bool:
    if os.path.isfile(path / INDEX):
        raise UserError(f"{path} is a pack that has been unzipped. Zip the folder again, and import that.")
    try:
        with zipfile.ZipFile(existing_file(path)) as archive:
            return folder_in(archive) is not None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        return False
