"""The start page's model: the usual run on the sample, kept apart from the user's models.

It is trained with the default settings, so the kernel is compiled before anyone presses Start.
"""

from pathlib import Path

from filelock import FileLock

from w2v_core.caching import forget
from w2v_core.corpus.settings import Cleaning
from w2v_core.storage.files import remove_folder
from w2v_core.training.defaults import choose_settings
from w2v_core.training.plan import Plan
from w2v_core.workspace import corpora, runs, tables
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.records import Role, Status

NAME = "the sample"


def folder_in(workspace: Workspace) -> Path:
    return workspace.shared.lessons / "welcome"


def model(workspace: Workspace, *, again: bool = False) -> Entry:
    """One for a whole class, started if it doesn't exist yet. `again` replaces a failed or outdated one."""
    workspace, folder = workspace.shared, folder_in(workspace)
    workspace.lessons.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.lessons / "welcome.lock"):
        if folder.exists():
            entry = Entry(workspace, folder)
            current = entry.record and entry.record.versions == runs.versions()  # others compile another kernel
            if entry.active or (entry.status is Status.READY and current) or not again:
                return entry
            forget(folder)
            remove_folder(folder)
        corpus = corpora.corpus_of(workspace, table := tables.sample_table(workspace), None, Cleaning())
        plan = Plan(corpus, choose_settings({}, corpus)).checked()
        launch([entry := runs.create(workspace, NAME, table, plan, role=Role.WELCOME, folder=folder)])
        return entry
