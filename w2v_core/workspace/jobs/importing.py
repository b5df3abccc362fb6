"""The work of an import or a download: fetch the file if need be, and convert it."""

import hashlib
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from w2v_core.errors import Remedy, UserError, existing_file
from w2v_core.formatting import size_text
from w2v_core.storage.files import remove_file
from w2v_core.storage.integrity import Seal
from w2v_core.vectors.catalogue import Source
from w2v_core.vectors.formats import examine
from w2v_core.vectors.importing import convert
from w2v_core.vectors.model import Shape
from w2v_core.workspace.entry import INCOMING, fingerprint_in, result_folders
from w2v_core.workspace.jobs.job import CancelledError, Job
from w2v_core.workspace.records import ImportRecord, Outcome, Status, VectorSource

_REPORT_SECONDS = 0.5
_ALWAYS_HASHED = 500_000_000  # bytes


def bring_in(job: Job, result: Path) -> Outcome:
    assert isinstance(job.entry.record, ImportRecord)
    source, incoming = job.entry.record.source, job.entry.folder / INCOMING
    report = _Reporter(job, source)
    if source.offer:
        words, dim = _download(job, source, source.offer, result, report)
        return Outcome(Status.READY, words=words, dim=dim)
    path = existing_file(Path(source.path) if source.path else incoming)
    try:
        with ThreadPoolExecutor(1) as beside:
            # To hash gigabytes for their first few words would take longer than importing those.
            digest = beside.submit(_sha256, path) if not source.limit or path.stat().st_size <= _ALWAYS_HASHED else None
            file = replace(examine(path, source.limit), encoding=source.encoding)
            words, dim = convert(file, result, source.limit, report.rows)
    except UserError:
        remove_file(incoming)  # an upload that is refused would only be refused again
        raise
    if damaged := set(filter(None, map(fingerprint_in, result_folders(job.entry.folder)))):  # and is being mended
        Seal(result).make()
        if fingerprint_in(result) not in damaged:
            raise UserError(f"{source.name} has changed since it was imported. Delete this model and import it anew.")
    return Outcome(Status.READY, words=words, dim=dim, source_sha256=digest.result() if digest else None)


def _download(job: Job, source: VectorSource, offer: Source, result: Path, report: "_Reporter") -> Shape:
    from w2v_core.vectors.downloading import FetchError, download

    try:
        return download(offer, job.entry.folder / INCOMING, result, source.limit, report.bytes, report.rows)
    except FetchError as error:
        name, limit = job.entry.name, ["--limit", str(source.limit)] if source.limit else []
        remedy = Remedy(
            f"Import it with: w2v_core.import_vectors({source.name!r}, name={name!r}, limit={source.limit})",
            f"Import it with: {shlex.join(['w2v', 'import', source.name, '--name', name, *limit])}",
            "Then import it on Models.",
        )
        raise UserError(f"{error} To fetch it by hand, save {offer.url} on any machine.", remedy) from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class _Reporter:
    def __init__(self, job: Job, source: VectorSource) -> None:
        self._job, self._reported = job, 0.0
        self._rows = min(filter(None, [source.limit, source.words]), default=None)

    def bytes(self, have: int, wanted: int) -> None:
        self._report(f"Downloading: {size_text(have)} of {size_text(wanted)}.", have / wanted)

    def rows(self, read: int) -> None:
        self._job.entry.workspace.check_room()
        of = f" of {self._rows:,}" if self._rows else ""
        self._report(f"Converting: {read:,}{of} words.", read / self._rows if self._rows else 0)

    def _report(self, text: str, share: float) -> None:
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self._reported = time.monotonic()
            if self._job.should_stop:
                raise CancelledError
            self._job.note(text, share)
