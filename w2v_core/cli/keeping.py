"""The commands that bring models in, list them, and take them out."""

import click

from w2v_core import api
from w2v_core.cli.output import Occasional, json_flag, note, printable, show
from w2v_core.errors import UserError
from w2v_core.formatting import counted

_force_flag = click.option("--force", is_flag=True, help="Replace OUT if it exists.")


@click.command("import")
@click.argument("file")
@click.option("--name", help="What to call the model.  [default: after the file, or as in the pack]")
@click.option("--limit", type=int, help="Take only the file's first N words.  [default: all]")
@click.option("--encoding", help="Of its words, such as latin-1 or gbk.  [default: utf-8]")
@json_flag
def import_(file: str, name: str | None, limit: int | None, encoding: str | None, as_json: bool) -> None:
    """Import a pack; or word2vec's binary or text format, GloVe's, or fastText's .vec, plain or compressed."""
    show_imported(api.import_vectors(file, name=name, limit=limit, encoding=encoding, on_note=Occasional()), as_json)


@click.command()
@click.argument("source", type=click.Choice(list(api.CATALOGUE), case_sensitive=False))
@click.option("--name", help="What to call the model.  [default: after the source]")
@click.option("--limit", type=int, help=f"Stop after the N most frequent words.  [default: {api.DEFAULT_WORDS}]")
@click.option("--all", "everything", is_flag=True, help="Take the whole file, and verify its checksum.")
@json_flag
def download(source: str, name: str | None, limit: int | None, everything: bool, as_json: bool) -> None:
    """Download pretrained vectors. After Ctrl-C or a broken connection, the same command carries on."""
    if everything and limit is not None:
        raise UserError("Give either --limit or --all.")
    limit = None if everything else api.DEFAULT_WORDS if limit is None else limit
    show_imported(api.download(source, name=name, limit=limit, on_note=Occasional()), as_json)


@click.command("list")
@json_flag
def list_(as_json: bool) -> None:
    """List the models, and then any sweeps."""
    found = [*api.list_models(), *api.list_sweeps()]
    width = max((len(one.name) for one in found), default=0)
    lines = []
    for one in found:
        details = filter(None, [f"{one.words:,} x {one.dim}" if one.words else "", one.problem])
        lines.append("  ".join([f"{one.name:{width}}", f"{one.kind:10}", f"{one.status:11}", *details]))
    show(found, as_json, *lines or ["No models yet. Start with: w2v train --name sample"])


@click.command()
@click.argument("model")
@click.argument("out")
@_force_flag
@json_flag
def export(model: str, out: str, force: bool, as_json: bool) -> None:
    """Write word2vec's binary (OUT.bin) or text (OUT.txt, .gz to compress), or the Projector's pair (OUT.tsv)."""
    written = api.export(model, out, force=force)
    show(written, as_json, f"Wrote {written.words:,} words to {' and '.join(written.paths)}.")


@click.command()
@click.argument("model")
@click.argument("out")
@click.option("--text/--no-text", default=True, help="Put the text inside, or leave it out.  [default: inside]")
@click.option("--all-rows", is_flag=True, help="Add the rows of its file that the model did not learn from.")
@_force_flag
@json_flag
def pack(model: str, out: str, text: bool, all_rows: bool, force: bool, as_json: bool) -> None:
    """Write a model, its run, its pins and its documents as OUT.zip, for w2v import to open elsewhere."""
    packed = api.pack(model, out, text=text, all_rows=all_rows, force=force, on_note=note)
    if packed.text:
        note("To leave the text out, add --no-text.")
    if packed.text and not all_rows and (offer := api.text_offer(model)) and offer.other_rows:
        note(f"To add the other {counted(offer.other_rows, 'row')}, add --all-rows.")
    show(packed, as_json, f'Packed "{packed.name}" into {packed.paths[0]}.')


@click.command()
@click.argument("out")
@click.option("--title", default="Report", show_default=True, help="Its heading.")
@_force_flag
@json_flag
def report(out: str, title: str, force: bool, as_json: bool) -> None:
    """Write what was pinned in the app as OUT.html, which opens offline."""
    written = api.report(out, title=title, force=force, on_note=note)
    show(written, as_json, f"Wrote {counted(written.pins, 'pin')} to {written.paths[0]}.")


@click.command()
@click.argument("model")
@json_flag
def methods(model: str, as_json: bool) -> None:
    """Print a model's methods note, with the command that repeats it."""
    text = api.methods(model)
    show({"note": text}, as_json, *text.rstrip().split("\n"))


@click.command()
@click.argument("model")
@click.option("--yes", is_flag=True, help="Don't ask first.")
@json_flag
def delete(model: str, yes: bool, as_json: bool) -> None:
    """Delete a model or a sweep."""
    named = api.find_model(model)
    if not yes:
        click.confirm(f'Delete "{printable(named.name)}" for good?', abort=True, err=True)
    show(api.delete(named), as_json, f'Deleted "{named.name}".')


@click.command()
@click.argument("old")
@click.argument("new")
@json_flag
def rename(old: str, new: str, as_json: bool) -> None:
    """Give a model or a sweep another name."""
    renamed = api.rename(old, new)
    show(renamed, as_json, f'"{old}" is now "{renamed.name}".')


COMMANDS = (import_, download, list_, export, pack, report, methods, rename, delete)


def show_imported(done: "api.Imported", as_json: bool) -> None:
    show(done, as_json, f'Imported "{done.name}": {done.words:,} words, {done.dim} dimensions.')
