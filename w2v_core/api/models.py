"""The stored models: listing, opening, exporting and deleting them."""

from contextlib import ExitStack, suppress
from pathlib import Path

from w2v_core.api.arguments import File, verb
from w2v_core.api.refs import ModelInfo, Ref, entry_of, info_of
from w2v_core.caching import remembered
from w2v_core.errors import Remedy, UserError
from w2v_core.results import Result
from w2v_core.storage.files import size_on_disk
from w2v_core.vectors.exporting import export_paths, write_vectors
from w2v_core.vectors.model import Model
from w2v_core.workspace import exports, models, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import ALLOWANCE, Workspace

__all__ = ["Model"]


class Exported(Result):
    name: str
    paths: list[str]
    words: int
    dim: int


class Deleted(Result):
    name: str


@verb
def list_models(*, workspace: Workspace | None = None) -> list[ModelInfo]:
    """Every model and run, newest first."""
    exports.sweep(workspace := workspace or Workspace.default())
    return list(map(info_of, models.entries(workspace)))


def find_model(model: Ref, *, workspace: Workspace | None = None) -> ModelInfo:
    return info_of(entry_of(model, workspace))


@verb
def load(model: Ref, *, workspace: Workspace | None = None) -> Model:
    """Its vectors are mapped from the disk, and read-only."""
    return entry_of(model, workspace).load()


@verb
def export(model: Ref, out: File, *, force: bool = False, workspace: Workspace | None = None) -> Exported:
    """Write word2vec's binary (`.bin`) or text (`.txt`, `.vec`) format, or the TensorBoard Projector's (`.tsv`)."""
    entry, paths = entry_of(model, workspace), export_paths(Path(out))
    check_free(paths, force=force)
    vectors = entry.load(read_all=True)
    exports.sweep(entry.workspace)
    with ExitStack() as stack:
        write_vectors(vectors, [stack.enter_context(exports.replacing(entry.workspace, path)) for path in paths])
    return Exported(name=entry.name, paths=list(map(str, paths)), words=len(vectors), dim=vectors.dim)


def check_free(paths: list[Path], *, force: bool) -> None:
    for path in paths:
        if path.exists() and path.stat().st_size and not force:
            remedy = Remedy("To replace it, give force=True.", "To replace it, add --force.")
            raise UserError(f"{path} exists already. Choose another name.", remedy)


@verb
def methods(model: Ref, *, workspace: Workspace | None = None) -> str:
    """A note of where a model came from, with the line that repeats it."""
    return _methods(entry_of(model, workspace))


@remembered(16, lambda entry: entry.version)
def _methods(entry: Entry) -> str:
    from w2v_core.workspace.methods import methods_note

    return methods_note(entry)


@verb
def delete(model: Ref, *, workspace: Workspace | None = None) -> Deleted:
    with suppress(OSError):  # a full disk must not keep anyone from deleting
        warm_starts.outlive(entry_of(model, workspace))
    models.delete(entry := entry_of(model, workspace))
    return Deleted(name=entry.name)


@verb
def rename(model: Ref, name: str, *, workspace: Workspace | None = None) -> ModelInfo:
    """A model or a sweep. What was loaded under its old name must be loaded again."""
    warm_starts.outlive(entry_of(model, workspace))
    return info_of(models.rename(entry_of(model, workspace), name))


def disk_use(*, workspace: Workspace) -> tuple[int, int]:
    """The bytes that a visitor has used, and their allowance."""
    return size_on_disk(workspace.root), ALLOWANCE
