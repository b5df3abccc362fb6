"""A model with its text, its run and its pins, in one file. `import_vectors` opens one."""

from pathlib import Path

from w2v_core.api.arguments import File, OnNote, silent, verb
from w2v_core.api.models import check_free
from w2v_core.api.refs import Ref, entry_of
from w2v_core.corpus import sample
from w2v_core.errors import UserError
from w2v_core.formatting import counted, some_of
from w2v_core.results import Result
from w2v_core.workspace import exports
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.packs.writing import Packing, has_text_to_give

_WITHOUT = "Words and their counts are inside, and a pin may name a set phrase. Why?, Words and Groups need the file."


class Packed(Result):
    name: str
    paths: list[str]
    text: bool  # is inside
    pins: int


@verb
def pack(
    model: Ref,
    out: File,
    *,
    text: bool = True,
    force: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Packed:
    """Write a model, its run, its pins and its whole text as one zip. With `text=False`, no passage goes in."""
    if (path := Path(out)).suffix.lower() != ".zip":
        raise UserError(f"A pack is a zip. Give a name that ends in .zip, not {path.name}.")
    check_free([path], force=force)
    packing = _packing(model, text, workspace)
    on_note(_contents(packing))
    with exports.replacing(packing.entry.workspace, path) as scratch:
        packing.write(scratch)
    return Packed(name=packing.entry.name, paths=[str(path)], text=bool(packing.table), pins=len(packing.pins))


def pack_contents(model: Ref, *, text: bool) -> str:
    """What a pack would give away, in sentences."""
    return _contents(_packing(model, text, None))


def has_own_text(model: Ref) -> bool:
    return has_text_to_give(entry_of(model))


def _packing(model: Ref, text: bool, workspace: Workspace | None) -> Packing:
    (entry := entry_of(model, workspace)).load()
    if entry.active:
        raise UserError(f'"{entry.name}" is still {entry.status}. Wait for it, or stop it.')
    return Packing.of(entry, text=bool(text))


def _contents(packing: Packing) -> str:
    entry, table = packing.entry, packing.table
    parts = ["its vectors", *["its run"] * entry.is_run]
    holds = f'The pack of "{entry.name}" holds {", ".join(parts)} and {counted(len(packing.pins), "pin")}.'
    if table:
        columns = some_of(table.columns, 12)
        rows = f"all {table.record.rows:,} rows of {entry.run.text.name}, with every column ({columns})"
        return f"The text is inside: {rows}. {holds}"
    if not entry.is_run:
        return holds
    if entry.run.text.table == sample.KEY:
        return f"{holds} Its text is the sample, which every lab has."
    why = "" if has_text_to_give(entry) else " (it was removed, or is the host's)"
    return f"{holds} The text is left out{why}, and so are the pins' passages. {_WITHOUT}"
