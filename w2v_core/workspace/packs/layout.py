"""What a pack holds. Its files have fixed names, so no name in a zip ever becomes a path."""

import os
import zipfile
from pathlib import Path

import msgspec

from w2v_core.corpus.records import TableRecord
from w2v_core.errors import UserError, existing_file
from w2v_core.storage.migrations import UNSTAMPED_FORMAT
from w2v_core.workspace.records import ImportRecord, Outcome, RunRecord

FORMAT = 2  # format 1 had no excerpts
MAX_JSON_BYTES = 100_000_000  # in one list of words, one log of a run, one pin or one row of the text
INDEX = "word2vec-lab-pack.json"
TEXT = "text.jsonl"  # a list of cells for each row
ROW_NUMBERS = "row_numbers.npy"  # of an excerpt: where each of those rows stands in the file, from 0
# Of an excerpt whose model learned from a part: see `corpus/excerpts.py`.
TOKEN_WORDS, TOKEN_CAPITALS, TOKEN_IDS = "token_words.json", "token_capitals.npy", "token_ids.npy"
PINS = "pins.jsonl"
REPORTS = ("progress.jsonl", "epochs.jsonl", "scores.jsonl")
WATCHED, FRAME_EPOCHS, FRAMES = "watch.jsonl", "snapshots.jsonl", "snapshots.f16"
START_ROWS, START_VECTORS = "start_rows.npy", "start_vectors.npy"


class Index(msgspec.Struct):
    format: int
    record: RunRecord | ImportRecord
    outcome: Outcome
    table: TableRecord | None  # if the text is inside
    records_format: int = UNSTAMPED_FORMAT  # the workspace format of those three, and of the pins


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
