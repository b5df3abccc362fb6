"""A model's methods note: enough to report it, and to make it again."""

import shlex
from collections.abc import Iterator
from dataclasses import asdict

from w2v_core.analysis.evaluation import LABELS, scorecard
from w2v_core.corpus import sample
from w2v_core.corpus.parts import Part
from w2v_core.training.progress import duration
from w2v_core.training.settings import Settings
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.pretrained import cut_short, offer_of

_CLEANING = (
    "A word is a run of letters with their marks and inner apostrophes. Digits, punctuation, possessive 's, links, "
    "HTML tags and citation marks are dropped. No window crosses from one document into the next."
)


def methods_note(entry: Entry) -> str:
    model, record = entry.load(), entry.record
    made = "trained" if entry.is_run else "imported"
    sections = {
        entry.name: [f"{len(model.words):,} words in {model.dim} dimensions, {made} on {record['created'][:10]}."],
        **(_trained(entry) if entry.is_run else {"Source": list(_pretrained(entry))}),
        "Scores": [
            f"{LABELS[one.test]}: {'none' if one.score is None else f'{one.score:.3f}'}, "
            f"on {one.items:,} of {one.total:,} items"
            for one in scorecard([model])
            if one.test in LABELS
        ],
        "Versions": [", ".join(f"{name} {version}" for name, version in record["versions"].items())],
    }
    return "\n".join(f"{title}\n" + "".join(f"  {line}\n" for line in lines) for title, lines in sections.items())


def train_command(entry: Entry) -> str:
    """Every setting is spelled out, so that the line outlasts a change of defaults."""
    text, values = entry.record["corpus"], asdict(entry.settings)
    file = [] if text["table"] == sample.KEY else [f"./{text['name']}"]
    flags = [f"--name={entry.name[:70]} again", f"--column={text['column']}"]
    if part := text["part"]:
        flags += [f"--by={part['column']}", *(f"--value={value}" for value in part["values"])]
        bounds = (("--from", "low"), ("--to", "high"), ("--tokens", "tokens"))
        flags += [f"{flag}={part[key]}" for flag, key in bounds if part[key] is not None]
    for setting in Settings.settings():
        value = values[setting.name]
        if setting.kind is bool:
            flags.append(setting.flag if value else f"--no-{setting.flag[2:]}")
        elif value != "":
            flags.append(f"{setting.flag}={value}")
    return shlex.join(["w2v", "train", *file, *flags])


def _trained(entry: Entry) -> dict[str, list[str]]:
    text, values, outcome = entry.record["corpus"], asdict(entry.settings), entry.outcome
    source = [f'{text["name"]}, column "{text["column"]}"', f"SHA-256 {text['sha256']}"]
    if text["table"] == sample.KEY:
        source.append(sample.CREDIT)
    if text["part"]:
        part = Part(**text["part"])
        source.append(
            f"Only {part.column}: {part}" + (f", drawn at random up to {part.tokens:,} tokens" if part.tokens else "")
        )
    if entry.record["split"]:
        source.append("One half of a split. Both halves have the same size and settings.")
    settings = [one for one in Settings.settings() if one.name != "gradients" or values["engine"] == "textbook"]
    stopped = f", stopped at {outcome['share']:.0%}: the line below goes on to the end" * (
        entry.status is Status.STOPPED
    )
    return {
        "Text": [*source, f"{text['documents']:,} documents, {text['tokens']:,} tokens"],
        "Cleaning": [_CLEANING],
        "Training": [
            f"Word2vec with negative sampling, for {duration(outcome['train_seconds'])}{stopped}.",
            *(f"{one.spec.label}: {_shown(values[one.name])}" for one in settings),
        ],
        "To repeat it (the same vectors on the same kind of CPU, with the same versions)": [train_command(entry)],
    }


def _pretrained(entry: Entry) -> Iterator[str]:
    yield f"{'The start of ' if cut_short(entry) else ''}{entry.record['source']['name']}"
    if offer := offer_of(entry):
        yield f"From gensim-data. {offer.about} MD5 of the whole file: {offer.md5}"


def _shown(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else "none" if value == "" else value
