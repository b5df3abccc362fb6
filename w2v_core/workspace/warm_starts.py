"""Where a run's starting vectors come from. A name can be reused, so a run keeps the vectors and their fingerprint."""

import json
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import UserError
from w2v_core.storage.files import staged_file
from w2v_core.storage.records import write_record
from w2v_core.vectors.lexicon import Lexicon
from w2v_core.vectors.model import Model
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import models, sweeps
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Role, WarmStart

Start = tuple[NDArray[np.intp], NDArray[np.float32]]  # some rows of the input table, and their vectors

_FILE = "start.npz"
_SWEEP_FILE = "start_source.npz"
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)
_PINNED = re.compile(r"(.*)@([0-9a-f]{16}|unknown)", re.DOTALL)


class Source(NamedTuple):
    """The model that a run starts from."""

    identity: WarmStart
    model: Model

    @classmethod
    def named(cls, workspace: Workspace, wanted: str) -> "Source":
        entry = source_named(workspace, wanted)
        model = entry.load()
        return cls(WarmStart(entry.name, entry.fingerprint()), model)

    @property
    def pinned_name(self) -> str:
        """A name that goes on standing for these vectors."""
        return f"{self.identity.name}@{self.identity.fingerprint}"


def source_named(workspace: Workspace, wanted: str) -> Entry:
    """A model's name; or `NAME@FINGERPRINT` for just those vectors, whatever they are called now."""
    if not (pinned := _PINNED.fullmatch(wanted)) or models.named(workspace, wanted):
        return models.find(workspace, wanted)
    name, fingerprint = pinned.groups()
    if fingerprint == "unknown":
        raise UserError(
            f'This run started from a model "{name}" that has since changed or gone, and kept no copy of its vectors. '
            "It can't be repeated. Train it anew, from a model that is here."
        )
    for entry in sorted(models.entries(workspace), key=lambda entry: entry.name != name):
        with suppress(UserError):  # a damaged one
            if entry.fingerprint() == fingerprint:
                return entry
    raise UserError(
        f'The warm start needs the vectors that "{name}" had, and no model here has them. Import or train them again.'
    )


def pinned_name(entry: Entry) -> str:
    """What `source_named` takes for the vectors that this run started from."""
    start = entry.run.warm_start
    assert start is not None
    fingerprint = start.fingerprint
    if fingerprint is None:  # the model of that name is the same one if it is older, and was never resumed
        source = models.named(entry.workspace.owner_of(entry.folder), start.name)
        if source and source.record and source.created < entry.created and not source.record.attempt:
            with suppress(UserError):
                fingerprint = source.fingerprint()
    return f"{start.name}@{fingerprint or 'unknown'}"


def outlive(source: Entry) -> None:
    """Before `source` goes or is renamed, the runs and sweeps that have no copy of its vectors get one."""
    _copy_to_runs(source)
    for owner in (source.workspace, *source.workspace.visitor_workspaces()):
        for sweep in models.sweeps_in(owner):
            with suppress(UserError):  # its record is damaged, or its text has been removed
                _copy_to_sweep(source, sweep)


def _copy_to_sweep(source: Entry, sweep: Entry) -> None:
    pinned = sweep.sweep.warm_start
    if pinned and not (sweep.folder / _SWEEP_FILE).exists() and pinned.endswith(f"@{source.fingerprint()}"):
        from w2v_core.workspace.corpora import text_of  # loads Arrow, which deleting seldom needs

        trials = sweeps.planned(sweep)[: sweep.sweep.cells]
        vocabularies = [Vocabulary(text_of(sweep, one.text, one.settings.cleaning)[1], one.settings) for one in trials]
        save_for_sweep(sweep.folder, source.load(), vocabularies)


def _copy_to_runs(source: Entry) -> None:
    """Runs that knew only its name also get its fingerprint."""
    for entry in models.entries(source.workspace):
        if not (entry.is_run and entry.own and not entry.active) or entry.run.warm_start != WarmStart(
            source.name, None
        ):
            continue
        if (fingerprint := pinned_name(entry).rpartition("@")[2]) != "unknown":
            with suppress(UserError):
                save(entry.folder, start_of(entry, entry.load().words))
            write_record(entry.folder, replace(entry.run, warm_start=WarmStart(source.name, fingerprint)))


def save(folder: Path, start: Start | None) -> None:
    if start is not None:
        np.savez(folder / _FILE, rows=start[0], vectors=start[1])


def save_for_sweep(folder: Path, source: Model, vocabularies: Iterable[Vocabulary]) -> None:
    """Its runs may differ in their words and dimensions, so a sweep keeps the source's own vectors of all its words."""
    words = {word for vocabulary in vocabularies for word in vocabulary.words}
    closest = (source.closest_form(word, word) for word in words)
    rows = sorted({row for row in closest if row is not None})
    encoded_words = np.frombuffer(json.dumps([source.words[row] for row in rows]).encode(), np.uint8)
    with staged_file(folder / _SWEEP_FILE) as scratch:
        np.savez(scratch, words=encoded_words, vectors=source.vectors[rows], norms=source.norms[rows])


def source_of_sweep(entry: Entry) -> Source | None:
    """From the sweep's own copy, if that is sound."""
    if not (pinned := entry.sweep.warm_start):
        return None
    name, _, fingerprint = pinned.rpartition("@")
    with suppress(*_UNREADABLE), np.load(entry.folder / _SWEEP_FILE) as stored:
        words = json.loads(stored["words"].tobytes())
        model = Model(name, words, Lexicon(words), stored["vectors"], stored["norms"])
        return Source(WarmStart(name, fingerprint), model)
    return Source.named(entry.workspace, pinned)


def start_of(entry: Entry, words: list[str]) -> Start | None:
    """From the run's own copy. Another seed uses its model's."""
    if entry.run.warm_start is None:
        return None
    another_seed = entry.run.role is Role.REPEAT and entry.folder.parent.name == "seeds"
    with (
        suppress(*_UNREADABLE),
        np.load((entry.folder.parents[1] if another_seed else entry.folder) / _FILE) as stored,
    ):
        return stored["rows"], stored["vectors"]
    source = source_named(entry.workspace, pinned_name(entry))
    return starting_vectors(source.load(), words, entry.run.settings.dim)
