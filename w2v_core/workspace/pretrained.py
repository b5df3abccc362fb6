"""Bringing pretrained vectors into a workspace, from a file or from the catalogue."""

import shlex
import shutil
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from w2v_core.errors import UserError, describe, existing_file, size_text
from w2v_core.vectors.catalogue import Source
from w2v_core.vectors.formats import check_limit, examine
from w2v_core.vectors.model import Shape
from w2v_core.workspace import models
from w2v_core.workspace.entry import CancelledError, Entry, Status
from w2v_core.workspace.home import Workspace

_PART = "incoming"  # in the model's folder: a download so far, or an upload
_REPORT_SECONDS = 0.5


def create_import(workspace: Workspace, path: Path, name: str, limit: int | None, *, move: bool = False) -> Entry:
    """`move` takes the file along, for an upload that is about to vanish. A failed download gives up its name."""
    if workspace.host and not move:
        raise UserError("A visitor can't import a file from the server's disk. Upload it instead.")
    file = examine(existing_file(path), limit)
    workspace.check_room(path.stat().st_size + 4 * file.dim * min(file.words or 0, limit or file.words or 0))
    if any(one.name == name and offer_of(one) and not (one.usable or one.active) for one in models.entries(workspace)):
        models.delete(workspace, name)
    source = {"name": path.name, "words": file.words, "limit": limit, "path": None if move else str(path.absolute())}
    with models.creating(workspace, name, "pretrained", ["gensim", "numpy"], source=source) as entry:
        if move:
            shutil.move(path, entry.folder / _PART)
    return models.find(workspace, name)


def create_download(workspace: Workspace, offer: Source, name: str, limit: int | None) -> Entry:
    """An unfinished download of the same file under this name is carried on."""
    if workspace.host:
        raise UserError("Only the host can download vectors. They are then there for everyone.")
    check_limit(limit)
    source = {"name": f"{offer.release}.gz", "words": offer.words, "limit": limit, "offer": asdict(offer)}
    for entry in unfinished_downloads(workspace, offer):
        if entry.name == name:
            if entry.active:
                raise UserError(f'"{name}" is downloading already. Wait for it, or cancel it on Models.')
            return entry.reopen(source=source)
    with models.creating(workspace, name, "pretrained", ["gensim", "numpy"], source=source):
        pass
    return models.find(workspace, name)


def unfinished_downloads(workspace: Workspace, offer: Source) -> list[Entry]:
    return [entry for entry in models.entries(workspace) if not entry.usable and offer_of(entry) == offer]


def offer_of(entry: Entry) -> Source | None:
    """Where in the catalogue a download comes from."""
    offer = entry.record.get("source", {}).get("offer")
    return Source(**offer) if offer and entry.status is not Status.DAMAGED else None


def bytes_kept(entry: Entry) -> int:
    return part.stat().st_size if (part := entry.folder / _PART).exists() else 0


def cut_short(entry: Entry) -> bool:
    """Whether the file may hold more words than were taken."""
    source = entry.record["source"]
    return source["limit"] is not None and source["limit"] < (source["words"] or entry.outcome["words"] + 1)


def carry_out(workspace: Workspace, entry: Entry, on_note: Callable[[str], None] = lambda note: None) -> Entry:
    """However it ends, the entry says so."""
    offer = offer_of(entry)
    with entry.claimed():
        if not Entry(entry.folder).active:  # it was resumed twice, and the other process has done it
            return Entry(entry.folder)
        entry.begin()
        try:
            entry.finish(Status.READY, lambda folder: _convert(entry, folder, _Reporter(workspace, entry, on_note)))
        except (CancelledError, KeyboardInterrupt):
            kept = f" The {size_text(bytes_kept(entry))} so far are kept." if offer and bytes_kept(entry) else ""
            entry.finish(Status.CANCELLED, message=f"It was cancelled.{kept}")
        except (UserError, OSError) as error:
            entry.finish(Status.FAILED, message=describe(error, with_path=False))
        done = Entry(entry.folder)
        if done.usable or not offer:
            (entry.folder / _PART).unlink(missing_ok=True)
    return done


def _convert(entry: Entry, folder: Path, report: "_Reporter") -> Shape:
    from w2v_core.vectors.downloading import FetchError, download
    from w2v_core.vectors.importing import convert

    source, part = entry.record["source"], entry.folder / _PART
    if offer := offer_of(entry):
        try:
            return download(offer, part, folder, source["limit"], report.bytes, report.rows)
        except FetchError as error:
            limit = ["--limit", str(source["limit"])] if source["limit"] else []
            command = shlex.join(["w2v", "import", source["name"], "--name", entry.name, *limit])
            raise UserError(
                f"{error} To fetch it by hand, save {offer.url} on any machine. Import it on Models, or with: {command}"
            ) from error
    file = examine(existing_file(Path(source["path"] or part)), source["limit"])
    return convert(file, folder, source["limit"], report.rows)


class _Reporter:
    def __init__(self, workspace: Workspace, entry: Entry, on_note: Callable[[str], None]) -> None:
        self._entry, self._on_note, self._reported = entry, on_note, 0.0
        self._workspace, source = workspace, entry.record["source"]
        self._rows = min(filter(None, [source["limit"], source["words"]]), default=None)

    def bytes(self, have: int, wanted: int) -> None:
        self._report(f"Downloading: {size_text(have)} of {size_text(wanted)}.", have / wanted)

    def rows(self, read: int) -> None:
        self._workspace.check_room()
        of = f" of {self._rows:,}" if self._rows else ""
        self._report(f"Converting: {read:,}{of} words.", read / self._rows if self._rows else 0)

    def _report(self, text: str, share: float) -> None:
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self._reported = time.monotonic()
            if self._entry.stop_requested():
                raise CancelledError
            self._entry.note(text, share)
            self._on_note(text)
