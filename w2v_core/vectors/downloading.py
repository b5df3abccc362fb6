"""Fetching as much of a catalogue's file as a model needs, carrying on from what is already there."""

import hashlib
import shutil
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests

from w2v_core import network
from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.storage.files import remove_file
from w2v_core.vectors.catalogue import Source
from w2v_core.vectors.formats import examine, is_web_page
from w2v_core.vectors.importing import READ_AHEAD, IncompleteError, convert
from w2v_core.vectors.model import Shape

_TIMEOUT = 15  # seconds without a byte
_CHUNK = 1 << 16


class FetchError(UserError):
    """The file can't be had from the server. It may still be fetched by hand."""


def download(
    source: Source,
    part: Path,
    folder: Path,
    limit: int | None,
    on_bytes: Callable[[int, int], object],
    on_rows: Callable[[int], object],
) -> Shape:
    """Store the first `limit` words in `folder`. `part` holds the file so far, and is kept unless it is damaged."""
    network.check_certificates()
    wanted = source.bytes_for(limit)
    part.touch()
    needed, free = wanted - _size(part) + source.disk_for(limit), shutil.disk_usage(part).free
    if needed > free:
        raise UserError(f"This needs {size_text(needed)} of disk, and {size_text(free)} is free. Take fewer words.")
    while True:
        _fetch(source, part, wanted, on_bytes)
        whole = _size(part) == source.size
        try:
            if whole:
                _verify(source, part)
            return convert(examine(part, limit), folder, limit, on_rows)
        except UserError as error:
            if whole or not isinstance(error, IncompleteError):
                remove_file(part)
                raise UserError(f"What arrived is damaged, and was thrown away. {error}") from error
            more = 1.02 * source.words_for(limit) / max(error.rows, 1)  # the rows are longer than was guessed
            wanted = min(source.size, int(_size(part) * min(more, 2)) + 2 * READ_AHEAD)


def _fetch(source: Source, part: Path, wanted: int, on_bytes: Callable[[int, int], object]) -> None:
    fruitless = 0
    while (before := _size(part)) < wanted:
        on_bytes(before, wanted)
        failure = None
        try:
            _request(source, part, wanted, on_bytes)
        except requests.RequestException as error:
            failure = error
        fruitless = 0 if _size(part) > before else fruitless + 1
        hopeless = failure is not None and not network.may_pass(failure)
        if hopeless or (fruitless and not network.pause(fruitless, lambda: on_bytes(_size(part), wanted))):
            kept = f" The {size_text(_size(part))} so far are kept: try again to carry on." if _size(part) else ""
            raise FetchError(network.cause_of(failure, "The server") + kept) from failure


def _request(source: Source, part: Path, wanted: int, on_bytes: Callable[[int, int], object]) -> None:
    have = _size(part)
    headers = {"Range": f"bytes={have}-{wanted - 1}", "Accept-Encoding": "identity"}
    with requests.get(source.url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
        if response.status_code not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
            raise requests.HTTPError(response=response)
        ranged = response.status_code == HTTPStatus.PARTIAL_CONTENT
        at = have if ranged else 0  # a server that ignores Range starts again, and what is here already is skipped
        with part.open("ab") as file:
            for number, chunk in enumerate(response.iter_content(_CHUNK)):
                if number == 0:
                    _check_answer(source, response, chunk, at)
                file.write(chunk[max(0, have - at) : wanted - at])
                at += len(chunk)
                on_bytes(min(at, wanted), wanted)
                if at >= wanted:
                    break


def _check_answer(source: Source, response: requests.Response, start: bytes, at: int) -> None:
    if is_web_page(start) or "html" in response.headers.get("Content-Type", ""):
        raise FetchError("The server sent a web page, not vectors. The network may want you to log in.")
    if response.status_code == HTTPStatus.PARTIAL_CONTENT:
        span, _, size = response.headers.get("Content-Range", "").partition("/")
        right = span.startswith(f"bytes {at}-") and size in (str(source.size), "*")
    else:
        right = response.headers.get("Content-Length") in (str(source.size), None)
    if not right:
        raise FetchError(f"The server sent another file than the catalogue's, which has {source.size:,} bytes.")


def _verify(source: Source, part: Path) -> None:
    with part.open("rb") as file:
        if hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() != source.md5:
            raise UserError("Its MD5 checksum is not the catalogue's. Download it again.")


def _size(part: Path) -> int:
    return part.stat().st_size
