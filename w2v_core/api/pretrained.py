"""Bringing in vectors that were trained elsewhere."""

from pathlib import Path

from w2v_core.api.arguments import File, OnNote, check_count, note_unused, silent, verb
from w2v_core.api.refs import ModelInfo, entry_of, info_of
from w2v_core.errors import UserError
from w2v_core.formatting import counted, size_text
from w2v_core.results import Result
from w2v_core.vectors.catalogue import DEFAULT_WORDS, RARE_NEIGHBOURS, Source, source_named
from w2v_core.workspace import models, pretrained
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.jobs.life_cycle import Ended, carry_out
from w2v_core.workspace.packs.layout import is_pack


class Imported(Result, unlisted=("about",)):
    name: str
    words: int
    dim: int
    about: str | None = None  # what came with a pack
    _entry: Entry


@verb
def import_vectors(
    file: File,
    *,
    name: str | None = None,
    limit: int | None = None,
    encoding: str | None = None,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Imported:
    """Convert a word2vec, GloVe or fastText file, or its first `limit` words, into a model that opens at once.

    It also opens a pack. With no `name`, the model keeps the pack's, or is called after the file.
    """
    _check_limit(limit)
    workspace, path = workspace or Workspace.default(), Path(file)
    if is_pack(path):
        imported_pack = _unpacked(workspace, path, name, limit, on_note)
        note_unused(on_note, "on a pack", encoding=encoding)
        return imported_pack
    entry = pretrained.create_import(
        workspace, path, _name_for(workspace, path) if name is None else name, limit, encoding
    )
    return imported(carry_out([entry], on_note)[0], on_note)


def start_import(
    path: Path, *, name: str, limit: int | None, encoding: str, upload: bool, workspace: Workspace
) -> Imported | ModelInfo:
    """An `upload` is moved into the workspace. A pack is opened at once; for vectors, this is the model to come."""
    _check_limit(limit)
    if (upload or not workspace.host) and is_pack(path):
        return _unpacked(workspace, path, name.strip(), limit, silent)
    name = name.strip() or _name_for(workspace, path)
    entry = pretrained.create_import(workspace, path, name, limit, encoding, move=upload)
    launch([entry])
    return info_of(entry)


def _name_for(workspace: Workspace, path: Path) -> str:
    stem = "GoogleNews" if "googlenews" in path.name.lower().replace("-", "") else path.name.split(".")[0]
    return models.free_name(workspace, stem or "vectors")


def _unpacked(workspace: Workspace, path: Path, name: str | None, limit: int | None, on_note: OnNote) -> Imported:
    from w2v_core.workspace.packs.unpacking import unpack  # loads Arrow

    if limit is not None:
        raise UserError("A pack is imported whole. Leave out `limit`.")
    entry, has_text, pins = unpack(workspace, path, name)
    text = "" if not entry.is_run else " Its text is here." if has_text else " Its text was left out."
    on_note(about := f"The pack came with {counted(pins, 'pin')}.{text}")
    return Imported(name=entry.name, words=entry.outcome.words, dim=entry.outcome.dim, about=about, _entry=entry)


@verb
def download(
    source: str = "google-news",
    *,
    name: str | None = None,
    limit: int | None = DEFAULT_WORDS,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Imported:
    """Fetch the first `limit` words of google-news, glove or fasttext; None for all. A second call carries on."""
    _check_limit(limit)
    workspace, offer = workspace or Workspace.default(), source_named(source)
    entry = pretrained.create_download(workspace, offer, offer.name if name is None else name, limit)
    on_note(offer.cost(limit) + (f" {RARE_NEIGHBOURS}" if offer.words_for(limit) < offer.words else ""))
    return imported(carry_out([entry], on_note)[0], on_note)


def start_download(offer: Source, *, limit: int | None, workspace: Workspace, name: str = "") -> None:
    """It carries on an unfinished download of the same file, if there is one, under the name that that has."""
    unfinished = pretrained.unfinished_downloads(workspace, offer)
    name = unfinished[0].name if unfinished else models.free_name(workspace, name or offer.name)
    launch([pretrained.create_download(workspace, offer, name, limit)])


class Rest(Result):
    """Of a download that was cut short."""

    offer: Source
    whole: ModelInfo | None  # a model with all its words, if one is here or coming


def rest_of(model: ModelInfo) -> Rest | None:
    """None unless it is the start of a download."""
    entry = entry_of(model)
    if not (source := pretrained.source_of(entry)) or not source.offer or not pretrained.cut_short(entry):
        return None
    wholes = (one for one in pretrained.downloads_of(entry.workspace, source.offer) if not pretrained.cut_short(one))
    return Rest(offer=source.offer, whole=next((info_of(one) for one in wholes if one.usable or one.active), None))


def start_rest(offer: Source, *, workspace: Workspace) -> None:
    """As a model of its own: the short one stays in use meanwhile, and is the quicker to search."""
    start_download(offer, limit=None, workspace=workspace, name=offer.whole_name)


def unfinished_downloads(offer: Source, *, workspace: Workspace) -> list[ModelInfo]:
    return list(map(info_of, pretrained.unfinished_downloads(workspace, offer)))


def imported(ended: Ended, on_note: OnNote = silent) -> Imported:
    entry, kept = ended.entry, pretrained.bytes_kept(ended.entry)
    if entry.usable:
        return Imported(name=entry.name, words=entry.outcome.words, dim=entry.outcome.dim, _entry=entry)
    if entry.record and not entry.record.attempt and not kept:
        models.delete(entry)  # the caller gets the reason now, and there is nothing to go on from
    if ended.interrupted:
        on_note(f"It was cancelled. The {size_text(kept)} so far are kept." if kept else "It was cancelled.")
        raise KeyboardInterrupt
    raise ended.error or UserError(entry.problem)


def _check_limit(limit: int | None) -> None:
    if limit is not None:
        check_count("limit", limit)
