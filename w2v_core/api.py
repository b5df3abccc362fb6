"""The verbs that make and keep models, for notebooks and the command line.

Each works in the default workspace unless given one. Imports sit inside them, so that each loads only what it uses.
"""

import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_core.corpus.settings import CorpusSettings
from w2v_core.errors import UserError
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors.catalogue import DEFAULT_WORDS, source_named
from w2v_core.workspace.home import Workspace

if TYPE_CHECKING:
    from w2v_core.corpus.corpus import Corpus
    from w2v_core.corpus.table import Table
    from w2v_core.vectors.model import Model
    from w2v_core.workspace.entry import Entry

File = str | PathLike[str]


def inspect(
    file: File | None = None,
    *,
    column: str | None = None,
    part: Mapping[str, Any] | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Read and clean a file, or the sample, and count what training with these settings would see."""
    from w2v_core.analysis.corpus_summary import removals
    from w2v_core.corpus.vocabulary import Vocabulary
    from w2v_core.training.defaults import choose_settings

    CorpusSettings(**settings)
    corpus, notes = _corpus(workspace or Workspace.default(), file, column, settings, part)
    vocabulary = Vocabulary(corpus, choose_settings(settings, corpus, ["cpu"]))
    return {
        "column": corpus.column,
        "documents": corpus.documents,
        "skipped": corpus.skipped,
        "tokens": corpus.tokens,
        "distinct_words": len(corpus.counts),
        "vocabulary": len(vocabulary),
        "min_count": vocabulary.settings.min_count,
        "min_documents": vocabulary.settings.min_documents,
        "dropped_tokens": corpus.tokens - int(vocabulary.counts.sum()),
        "subsampled_tokens": removals(vocabulary).thinned.tokens,
        "top_words": [list(pair) for pair in zip(vocabulary.words[:50], vocabulary.counts[:50].tolist(), strict=True)],
        "notes": notes,
    }


def train(
    file: File | None = None,
    *,
    name: str,
    column: str | None = None,
    part: Mapping[str, Any] | None = None,
    workspace: Workspace | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_note: Callable[[str], None] = lambda note: None,
    **settings: Any,
) -> dict[str, Any]:
    """Train in this process and store the model. Ctrl-C keeps what was learned, and can be resumed.

    `part` is such as `{"column": "Genre", "values": ["horror"]}` or `{"column": "Year", "low": 1950, "high": 1969}`.
    """
    from w2v_core.training.defaults import choose_settings
    from w2v_core.training.devices import available_devices
    from w2v_core.training.plan import Plan
    from w2v_core.workspace import models, runs, worker

    workspace = workspace or Workspace.default()
    Settings(**settings)  # a value out of range is refused before the file is read
    models.check_new_name(workspace, name)
    corpus, notes = _corpus(workspace, file, column, settings, part)
    devices = available_devices()
    plan = Plan(corpus, choose_settings(settings, corpus, list(devices)))
    for note in notes:
        on_note(note)
    on_note(
        f'Column "{corpus.column}": {corpus.tokens:,} tokens, {len(plan.vocabulary):,} words. '
        f"Epochs: {plan.settings.epochs}. Device: {devices[plan.settings.device]}. Engine: {plan.settings.engine}."
    )
    on_note(str(runs.estimate_for(workspace, plan)))
    entry = worker.carry_out(workspace, runs.create(workspace, name, plan), on_progress, on_note)
    if entry.failed and not (entry.resumable and entry.curve):
        models.delete(workspace, name)  # the caller gets the reason now, and can try again under the same name
    return _run_summary(entry)


def resume(
    name: str,
    *,
    workspace: Workspace | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_note: Callable[[str], None] = lambda note: None,
) -> dict[str, Any]:
    """Carry on a run that was stopped or interrupted, or a download."""
    from w2v_core.workspace import models, runs, worker

    workspace = workspace or Workspace.default()
    entry = runs.resume(workspace, models.find(workspace, name))
    if not entry.is_run:
        return _brought_in(workspace, entry, on_note)
    return _run_summary(worker.carry_out(workspace, entry, on_progress, on_note))


def split(
    file: File | None = None,
    *,
    name: str,
    by: str,
    at: float | None = None,
    values: Sequence[str] = (),
    column: str | None = None,
    workspace: Workspace | None = None,
    on_note: Callable[[str], None] = lambda note: None,
    **settings: Any,
) -> list[str]:
    """Train on two halves of equal size: before `at` and from it on, or one for each of two `values`.

    Two more runs, on the same documents dealt at random, give `compare` its measure of chance. Returns the two names.
    """
    from w2v_core.corpus.parts import Part
    from w2v_core.training.devices import available_devices
    from w2v_core.workspace import corpora, splits, worker
    from w2v_core.workspace.entry import Status

    workspace = workspace or Workspace.default()
    Settings(**settings)
    if len(values) != (2 if at is None else 0):
        raise UserError("Give either the number to split at (--at) or two values (--value twice).")
    table = _table(workspace, file)
    whole, by = corpora.corpus_of(workspace, table, column, settings), table.column(by)
    parts = [Part(by, (value,)) for value in values] if at is None else splits.either_side(table, whole, by, at)
    plans = splits.plan_split(workspace, table, whole, parts, settings, list(available_devices()))
    entries = splits.create(workspace, name, plans)
    with ExitStack() as claims:
        for entry in entries:
            claims.enter_context(entry.claimed())
        for entry in entries:
            on_note(f'Training "{entry.name}" on {entry.record["corpus"]["tokens"]:,} tokens.')
            if (done := worker.carry_out(workspace, entry, on_note=on_note)).status is not Status.READY:
                raise UserError(f'"{done.name}" did not finish. {done.problem}')
    return [entry.name for entry in entries[:2]]


def import_vectors(
    file: File,
    *,
    name: str,
    limit: int | None = None,
    workspace: Workspace | None = None,
    on_note: Callable[[str], None] = lambda note: None,
) -> dict[str, Any]:
    """Convert a word2vec, GloVe or fastText file, or its first `limit` words, into a model that opens at once."""
    from w2v_core.workspace import pretrained

    workspace = workspace or Workspace.default()
    return _brought_in(workspace, pretrained.create_import(workspace, Path(file), name, limit), on_note)


def download(
    source: str = "google-news",
    *,
    name: str | None = None,
    limit: int | None = DEFAULT_WORDS,
    workspace: Workspace | None = None,
    on_note: Callable[[str], None] = lambda note: None,
) -> dict[str, Any]:
    """Fetch the first `limit` words of google-news, glove or fasttext; None for all. A second call carries on."""
    from w2v_core.workspace import pretrained

    workspace, offer = workspace or Workspace.default(), source_named(source)
    entry = pretrained.create_download(workspace, offer, offer.name if name is None else name, limit)
    on_note(offer.cost(limit))
    return _brought_in(workspace, entry, on_note)


def list_models(*, workspace: Workspace | None = None) -> list[dict[str, Any]]:
    from w2v_core.workspace import models

    return [
        {
            "name": entry.name,
            "kind": entry.kind,
            "status": entry.status.value,
            "words": entry.outcome.get("words"),
            "dim": entry.outcome.get("dim"),
            "problem": None if entry.usable or entry.active else entry.problem,
        }
        for entry in models.entries(workspace or Workspace.default())
    ]


def load(model: str, *, workspace: Workspace | None = None) -> "Model":
    from w2v_core.workspace import models

    return models.find(workspace or Workspace.default(), model).load()


def export(model: str, out: File, *, force: bool = False, workspace: Workspace | None = None) -> dict[str, Any]:
    """Write word2vec's binary (`.bin`) or text (`.txt`, `.vec`) format, or the TensorBoard Projector's (`.tsv`)."""
    from w2v_core.vectors.exporting import export_paths, write_vectors

    vectors, paths = load(model, workspace=workspace), export_paths(Path(out))
    for path in paths:
        if path.exists() and path.stat().st_size and not force:
            raise UserError(f"{path} exists already. Choose another name, or replace it with --force.")
    write_vectors(vectors, paths[0])
    return {"name": vectors.name, "paths": list(map(str, paths)), "words": len(vectors.words), "dim": vectors.dim}


def delete(model: str, *, workspace: Workspace | None = None) -> dict[str, Any]:
    from w2v_core.workspace import models

    models.delete(workspace or Workspace.default(), model)
    return {"name": model}


def _run_summary(entry: "Entry") -> dict[str, Any]:
    if not entry.usable:
        kept = entry.resumable and entry.folder.exists()
        raise UserError(entry.problem + (f" To carry on: w2v resume {shlex.quote(entry.name)}" if kept else ""))
    return {
        "name": entry.name,
        "status": entry.status.value,
        "device": entry.settings.device,
        "engine": entry.settings.engine,
        "tokens": entry.record["corpus"]["tokens"],
        "vocabulary": entry.outcome["words"],
        "train_seconds": entry.outcome["train_seconds"],
        "loss": [epoch.epoch_loss for epoch in entry.epochs],
        "held_out_loss": [epoch.held_out_loss for epoch in entry.epochs],
        "scores": {test: value for report in entry.scored[-1:] for test, (value, _) in report.scores.items()},
        "settings": entry.record["settings"],
    }


def _brought_in(workspace: Workspace, entry: "Entry", on_note: Callable[[str], None]) -> dict[str, Any]:
    from w2v_core.workspace import models, pretrained
    from w2v_core.workspace.entry import Status

    entry = pretrained.carry_out(workspace, entry, on_note)
    if entry.usable:
        return {"name": entry.name, "words": entry.outcome["words"], "dim": entry.outcome["dim"]}
    if not pretrained.bytes_kept(entry):
        models.delete(workspace, entry.name)
    if entry.status is Status.CANCELLED and not entry.stop_requested():
        on_note(entry.problem)
        raise KeyboardInterrupt
    raise UserError(entry.problem)


def _corpus(
    workspace: Workspace, file: File | None, column: str | None, values: dict[str, Any], part: Mapping[str, Any] | None
) -> tuple["Corpus", list[str]]:
    from w2v_core.corpus.parts import Part
    from w2v_core.workspace import corpora

    table = _table(workspace, file)
    whole = corpora.corpus_of(workspace, table, column, values)
    return corpora.part_of(workspace, table, whole, Part(**part) if part else None), table.notes


def _table(workspace: Workspace, file: File | None) -> "Table":
    from w2v_core.workspace import corpora

    return corpora.sample_table(workspace) if file is None else corpora.add_file(workspace, Path(file))
