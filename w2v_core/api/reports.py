"""Pinning results, and the report that they make."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from w2v_core.api.arguments import File, OnNote, silent, verb
from w2v_core.api.models import check_free, methods
from w2v_core.api.refs import ModelInfo, entry_of
from w2v_core.errors import UserError
from w2v_core.reports.document import document
from w2v_core.reports.markup import markup_of
from w2v_core.reports.pin import MAX_NOTE, Block, Pin, PinnedModel
from w2v_core.results import Result
from w2v_core.workspace import exports, models, pins
from w2v_core.workspace.home import Workspace

__all__ = ["MAX_NOTE"]

USUAL_TITLE = "Report"


class PinInfo(Result):
    key: str
    title: str
    note: str
    models: list[str]
    page: str
    query: dict[str, list[str]]
    _pin: Pin

    def markup(self) -> str:
        return markup_of(self._pin)


class Reported(Result):
    paths: list[str]
    pins: int


def pin_of(
    title: str,
    blocks: Sequence[Block],
    about: Sequence[ModelInfo],
    note: str = "",
    page: str = "",
    query: Mapping[str, list[str]] | None = None,
) -> Pin:
    pinned = [PinnedModel(one.name, entry_of(one).fingerprint() or "", methods(one)) for one in about if one.usable]
    return Pin(title[:1000], checked_note(note), models.now(), page, dict(query or {}), list(blocks), pinned)


def add_pin(pin: Pin, *, workspace: Workspace) -> str:
    pins.add(workspace, [pin])
    return pins.key_of(pin)


def list_pins(*, workspace: Workspace, on_problem: OnNote = silent) -> list[PinInfo]:
    found = ((key, stored.pin) for key, stored in pins.listed(workspace, on_problem).items())
    return [
        PinInfo(
            key=key,
            title=pin.title,
            note=pin.note,
            models=[one.name for one in pin.models],
            page=pin.page,
            query=pin.query,
            _pin=pin,
        )
        for key, pin in found
    ]


def change_note(key: str, note: str, edited_from: str | None = None, *, workspace: Workspace) -> None:
    stored = pins.read(workspace, key)
    pins.rewrite(workspace, key, replace(stored, pin=with_note(stored.pin, note, edited_from)))


def with_note(pin: Pin, note: str, edited_from: str | None) -> Pin:
    """If another tab has changed the note since it was what this one was `edited_from`, both texts are kept."""
    changed_elsewhere = edited_from is not None and pin.note != edited_from.strip()
    if changed_elsewhere and pin.note not in note:
        note = f"{pin.note}\n\n{note}"
    return replace(pin, note=checked_note(note))


def move_pin_up(key: str, *, workspace: Workspace) -> None:
    stored = pins.read(workspace, key)
    if above := [one.place for one in pins.listed(workspace).values() if one.place < stored.place]:
        pins.rewrite(workspace, key, replace(stored, place=sum([above[0] - 2, *above][-2:]) / 2))


def remove_pin(key: str, *, workspace: Workspace) -> None:
    pins.remove(workspace, key)


def report_text(title: str, *, workspace: Workspace) -> str:
    return _text(title, pins.listed(workspace))


@verb
def report(
    out: File,
    *,
    title: str = USUAL_TITLE,
    force: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Reported:
    """Write what was pinned in the app as one HTML file, with the models' methods. It opens offline."""
    workspace, path = workspace or Workspace.default(), Path(out)
    if not (pinned := pins.listed(workspace, on_note)):
        raise UserError("Nothing is pinned. In the app, press Save on any result, and then Pin.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"A report is a web page. Give a name that ends in .html, not {path.name}.")
    check_free([path], force=force)
    with exports.replacing(workspace, path) as scratch:
        scratch.write_text(_text(title, pinned), encoding="utf-8", errors="replace")
    return Reported(paths=[str(path)], pins=len(pinned))


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise UserError(f"The note has {len(note):,} characters. Use at most {MAX_NOTE:,}.")
    return note.strip()


def _text(title: str, pinned: Mapping[str, pins.Stored]) -> str:
    return document(title.strip() or USUAL_TITLE, [one.pin for one in pinned.values()])
