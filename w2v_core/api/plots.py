"""Getting the film plots from Kaggle, in the background."""

from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import plots


def start_plots(workspace: Workspace) -> None:
    plots.start(workspace)


def plots_progress(workspace: Workspace) -> plots.Fetch | None:
    """Of the latest download, if there has been one."""
    return plots.state(workspace)


def cancel_plots(workspace: Workspace) -> None:
    plots.cancel(workspace)
