"""A model with its text, its run and its pins, in one file. `import_vectors` opens one."""

from pathlib import Path

from w2v_core.api.arguments import File, OnNote, silent, verb
from w2v_core.api.models import check_free
from w2v_core.api.refs import Ref, entry_of
from w2v_core.corpus import sample
from w2v_core.errors import UserError
from w2v_core.formatting import counted
from w2v_core.results import Result
from w2v_core.workspace import exports
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.packs.contents import PackContents, text_to_give
from w2v_core.workspace.packs.pin_privacy import LEFT_OUT
from w2v_core.workspace.packs.writing import write_pack


class Packed(Result):
    name: str
    paths: list[str]
    text: bool  # is inside
    pins: int


class TextOffer(Result):
    """What a model's pack can hold of its text."""

    other_rows: int  # that the model did not learn from, and that `all_rows` would add


@verb
def pack(
    model: Ref,
    out: File,
    *,
    text: bool = True,
    all_rows: bool = False,
    force: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Packed:
    """Write a model, its run, its pins and the documents that it learned from as one zip.

    `all_rows` adds the other rows of its file. With `text=False`, no row goes in, and no result made from one.
    """
    if (path := Path(out)).suffix.lower() != ".zip":
        raise UserError(f"A pack is a zip. Give a name that ends in .zip, not {path.name}.")
    if all_rows and not text:
        raise UserError("A pack without its text has no rows. Leave out `all_rows`, or put the text inside.")
    check_free([path], force=force)
    contents = _contents(model, text, all_rows, workspace)
    on_note(" ".join(_described(contents)))
    with exports.replacing(contents.entry.workspace, path) as scratch:
        write_pack(contents, scratch)
    return Packed(name=contents.entry.name, paths=[str(path)], text=bool(contents.text), pins=len(contents.pins))


def pack_contents(model: Ref, *, text: bool, all_rows: bool) -> list[str]:
    """What a pack would give away, in sentences."""
    return _described(_contents(model, text, all_rows, None))


def text_offer(model: Ref) -> TextOffer | None:
    """None if the model has no text to give."""
    if not (everything := text_to_give(entry_of(model), all_rows=True)):
        return None
    return TextOffer(other_rows=len(everything.rows) - everything.corpus.documents)


def _contents(model: Ref, text: bool, all_rows: bool, workspace: Workspace | None) -> PackContents:
    entry = entry_of(model, workspace)
    entry.load()
    if entry.active:
        raise UserError(f'"{entry.name}" is still {entry.status}. Wait for it, or stop it.')
    return PackContents(entry, text_to_give(entry, all_rows=all_rows) if text else None)


def _described(contents: PackContents) -> list[str]:
    entry = contents.entry
    sentences = _described_text(contents) if entry.is_run else []
    model_parts = "its words, its vectors, its run" if entry.is_run else "its words, its vectors"
    sentences.append(f'The pack of "{entry.name}" holds {model_parts} and {counted(len(contents.pins), "pin")}.')
    both = zip(contents.original_pins, contents.pins, strict=True)
    if emptied := [f'"{original.title}"' for original, packed in both if packed.blocks == [LEFT_OUT]]:
        sentences.append(
            f"For {counted(len(emptied), 'pin')}, only your note and a link go in, since the result was made from "
            f"text or models that are not in the pack: {', '.join(emptied)}."
        )
    return sentences


def _described_text(contents: PackContents) -> list[str]:
    origin, text = contents.entry.run.text, contents.text
    if origin.table == sample.KEY:
        return ["Its text is the sample, which every lab has."]
    if text is None:
        why = "" if text_to_give(contents.entry) else " (it was removed, or is the host's)"
        sentences = [f"The text is left out{why}. For why?, Words and Groups, the reader needs {origin.name}."]
        if origin.part:
            sentences.append(f"The pack does say which part was learned: {origin.part.column} {origin.part}.")
        return sentences
    if text.is_excerpt:
        rows = f"only the {counted(len(text.rows), 'row')} of {origin.name} that the model learned from"
    else:
        rows = f"all {len(text.rows):,} rows of {origin.name}"
    return [f"The text is inside: {rows}.", f"These columns go with it: {', '.join(text.table.columns)}."]
