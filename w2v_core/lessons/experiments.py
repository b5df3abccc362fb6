"""Small, real runs for the lessons. They are kept apart from the user's models, and each is trained only once."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.parts import drawn
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.files import remove_folder
from w2v_core.training.defaults import choose_settings
from w2v_core.training.plan import Plan
from w2v_core.workspace import corpora, runs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.records import Role, Status

# The torch engine, because on a fresh install the fused one would first compile for longer than these take.
_SMALL = {"engine": "torch", "dim": 48, "epochs": 3, "lr": 0.075, "sample": 1e-4, "min_count": 10, "window": 5}
_MOST_TOKENS = 2_000_000
_FEWEST_TOKENS = 10_000


@dataclass(frozen=True)
class Trial:
    name: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    tokens: int | None = None  # of the corpus, if not all


@dataclass(frozen=True)
class Experiment:
    title: str
    question: str
    hint: str
    trial: Trial
    against: Trial


HEALTHY = Trial("Usual settings")
EXPERIMENTS = {
    "rate": Experiment(
        "Too high a rate",
        "Every step is made far too long.",
        "Watch where the loss falls: only as the schedule takes the rate down to zero.",
        Trial("Rate 3", {"lr": 3.0}),
        HEALTHY,
    ),
    "subsampling": Experiment(
        "No subsampling",
        "Every *the* and *of* is trained on.",
        "The extra pairs are mostly easy ones. Has the extra work bought a better score?",
        Trial("No subsampling", {"sample": 0.0}),
        HEALTHY,
    ),
    "text": Experiment(
        "Too little text",
        "A fifteenth of the text is read fifteen times as often.",
        "Learning the text by heart looks like success. The dashed curve, of text that it never saw, says otherwise.",
        Trial("Little text", {"epochs": 45, "min_count": 2}, tokens=130_000),  # any less, and none is held out
        HEALTHY,
    ),
    "window": Experiment(
        "Window 2 against 10",
        "A word's context reaches ten words each way, or only two.",
        "Neither is broken. Does each list hold words on the same topic, or words that could take its place?",
        Trial("Window 10", {"window": 10}),
        Trial("Window 2", {"window": 2}),
    ),
}


def growing(corpus: Corpus) -> list[Trial]:
    """The same small run on more and more of a corpus. Less text is read more often, so that all do equal work."""
    most = min(corpus.tokens, _MOST_TOKENS)
    return [
        Trial(f"{size:,} tokens", {"min_count": 3, "epochs": 3 * share}, size if size < corpus.tokens else None)
        for share in (16, 4, 1)
        if (size := most // share) >= _FEWEST_TOKENS
    ]


def started(
    workspace: Workspace, table: Table, corpus: Corpus, trials: Sequence[Trial], *, again: bool = False
) -> list[Entry]:
    """The trials' runs, launching those that don't exist yet. `again` replaces any that did not finish."""
    if not workspace.owns(corpus.folder):  # a whole class then shares one run
        workspace = workspace.shared
    entries, new = [], []
    for trial in trials:
        key = hashlib.sha256(json.dumps([_SMALL, asdict(trial)]).encode()).hexdigest()[:12]
        folder = workspace.lessons / f"{corpus.key}-{key}"
        if (
            again
            and folder.exists()
            and not (entry := Entry(workspace, folder)).active
            and entry.status is not Status.READY
        ):
            remove_folder(folder)
        if not folder.exists():
            workspace.check_room()
            plan = _plan(workspace, table, corpus, trial)
            try:
                new.append(runs.create(workspace, trial.name, table, plan, role=Role.LESSON, folder=folder))
            except UserError:
                if not folder.exists():  # else another visitor was first
                    raise
        entries.append(Entry(workspace, folder))
    launch(new, threads=1)  # PyTorch's threads would wait on each other beside the browser
    return entries


def direction(value: float, against: float, margin: float) -> str:
    return "about the same" if abs(value - against) <= margin else "lower" if value < against else "higher"


def _plan(workspace: Workspace, table: Table, corpus: Corpus, trial: Trial) -> Plan:
    if trial.tokens:
        documents = drawn(corpus, np.flatnonzero(np.diff(corpus.offsets) <= trial.tokens), trial.tokens)
        if not len(documents):
            raise UserError("This text's documents are too long to take a small share of it.")
        corpus = corpora.some_documents(workspace, table, corpus, np.sort(documents))
    return Plan(corpus, choose_settings({**_SMALL, "min_documents": 1, **trial.changes}, corpus)).checked()
