"""Creating an import or a download of pretrained vectors. Its work is in `jobs`."""

import shutil
from collections.abc import Callable
from pathlib import Path

from w2v_core.corpus.readers.choices import encoding_named
from w2v_core.errors import Remedy, UserError, existing_file
from w2v_core.vectors.catalogue import CATALOGUE, Source
from w2v_core.vectors.formats import examine
from w2v_core.workspace import models
from w2v_core.workspace.entry import INCOMING, Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import control
from w2v_core.workspace.records import ImportRecord, Status, VectorSource

_UNFINISHED = (Status.CANCELLED, Status.FAILED, Status.INTERRUPTED)


def create_import(
    workspace: Workspace, path: Path, name: str, limit: int | None, encoding: str | None = None, *, move: bool = False
) -> Entry:
    """`move` takes the file along, for an upload that is about to vanish.

    An import or download of that name that never finished gives way.
    """
    if workspace.host and not move:
        raise UserError("A visitor can't import a file from the server's disk. Upload it instead.")
    file = examine(existing_file(path), limit)
    workspace.check_room(path.stat().st_size + 4 * file.dim * min(file.words or 0, limit or file.words or 0))
    earlier = models.named(workspace, name)
    if earlier and source_of(earlier) and earlier.own and earlier.status in _UNFINISHED:
        models.delete(earlier)
    source = VectorSource(
        path.name, file.words, limit, None if move else str(path.absolute()), None, encoding_named(encoding or "utf-8")
    )
    return _create(workspace, name, source, lambda folder: move and shutil.move(path, folder / INCOMING))


def create_download(workspace: Workspace, offer: Source, name: str, limit: int | None) -> Entry:
    """An unfinished download of the same file under this name is carried on."""
    if workspace.host:
        raise UserError("Only the host can download vectors. They are then there for everyone.")
    source = VectorSource(f"{offer.release}.gz", offer.words, limit, None, offer)
    for entry in unfinished_downloads(workspace, offer):
        if entry.name == name:
            if entry.active:
                raise UserError(f'"{name}" is downloading already. Wait for it, or cancel it on Models.')
            return control.reopen(entry, source)
    return _create(workspace, name, source, lambda folder: None)


def downloads_of(workspace: Workspace, offer: Source) -> list[Entry]:
    sources = ((entry, source_of(entry)) for entry in models.entries(workspace))
    return [entry for entry, source in sources if source and source.offer and source.offer.md5 == offer.md5]


def unfinished_downloads(workspace: Workspace, offer: Source) -> list[Entry]:
    return [entry for entry in downloads_of(workspace, offer) if not entry.usable]


def source_of(entry: Entry) -> VectorSource | None:
    return entry.record.source if isinstance(entry.record, ImportRecord) else None


def bytes_kept(entry: Entry) -> int:
    return part.stat().st_size if (part := entry.folder / INCOMING).exists() else 0


def cut_short(entry: Entry) -> bool:
    """Whether the file may hold more words than were taken."""
    source = source_of(entry)
    return bool(source and source.limit and source.limit < (source.words or entry.outcome.words + 1))


def way_to_the_rest(entry: Entry) -> Remedy | None:
    """Of a download that was cut short. A page has a button for it."""
    if not cut_short(entry) or not (source := source_of(entry)) or not source.offer:
        return None
    name = source.offer.whole_name
    offer = next((key for key, one in CATALOGUE.items() if one.md5 == source.offer.md5), source.offer.name)
    return Remedy(
        f'For the rest: w2v_core.download("{offer}", name="{name}", limit=None)',
        f'For the rest: w2v download {offer} --all --name "{name}"',
    )


def _create(workspace: Workspace, name: str, source: VectorSource, fill: Callable[[Path], object]) -> Entry:
    versions = models.versions_of("gensim", "numpy")
    name = models.new_name(workspace, name)
    record = ImportRecord(name=name, created=models.now(), versions=versions, attempt=0, source=source)
    return models.create(workspace, record, fill)
