"""A model's methods note: enough to report it, and to make it again."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import msgspec

from w2v_core.analysis.scoring.measures import TESTS
from w2v_core.analysis.scoring.scorecard import scorecard
from w2v_core.analysis.scoring.standard import not_scored
from w2v_core.corpus import sample
from w2v_core.corpus.words.rules import rules_for
from w2v_core.formatting import duration
from w2v_core.training.settings import Device, EngineKind, Settings
from w2v_core.training.stages import Stages
from w2v_core.workspace import pretrained, warm_starts
from w2v_core.workspace.entry import Entry

_ON_A_CPU = "the same vectors on the same kind of CPU, with the same versions"
_ON_A_GPU = "like vectors, and not identical ones: a GPU adds in no fixed order"


def methods_note(entry: Entry) -> str:
    model = entry.load()
    assert entry.record is not None
    made = "trained" if entry.is_run else "imported"
    sections = {
        entry.name: [
            f"{len(model):,} words in {model.dim} dimensions, {made} on {entry.created[:10]}.",
            f"Fingerprint of its words and vectors: {entry.fingerprint()}",
        ],
        **(_trained(entry) if entry.is_run else {"Source": list(_pretrained(entry))}),
        "Scores": [not_scored(model)]
        if not_scored(model)
        else [
            f"{one.label}: {'none' if one.score is None else f'{one.score:.3f}'}, "
            f"on {one.item_count:,} of {one.total:,} items"
            for one in scorecard([model])
            if one.test in TESTS
        ],
        "Versions": [", ".join(f"{name} {version}" for name, version in entry.record.versions.items())],
    }
    return "\n".join(f"{title}\n" + "".join(f"  {line}\n" for line in lines) for title, lines in sections.items())


def _trained(entry: Entry) -> dict[str, list[str]]:
    text, outcome = entry.run.text, entry.outcome
    values = msgspec.to_builtins(entry.run.settings)
    if entry.run.warm_start:
        values["warm_start"] = warm_starts.pinned_name(entry)
    source = [f'{text.name}, column "{text.column}"', f"SHA-256 {text.sha256}"]
    source += [f"Read with: {text.used}"] * bool(str(text.used))
    if text.table == sample.KEY:
        source.append(sample.CREDIT)
    if part := text.part:
        drawn = f", drawn at random up to {part.tokens:,} tokens" if part.tokens else ""
        source.append(f"Only {part.column}: {part}{drawn}")
    if entry.run.split:
        source.append("One half of a split. Both halves have the same size and settings.")
    rules = rules_for(text.rules, entry.run.settings.cleaning)
    textbook = entry.run.settings.engine is EngineKind.TEXTBOOK
    stopped = f", stopped at {outcome.share:.0%}: the line below goes on to the end" if outcome.share < 1 else ""
    all_on_cpu = entry.run.settings.device is Device.CPU and not entry.run.began_on
    repeat = (_train_call if text.in_memory else _train_command)(entry, values)
    return {
        "Text": [*source, f"{text.documents:,} documents, {text.tokens:,} tokens"],
        "Cleaning": [f"{rules.description} No window crosses from one document into the next."],
        "Training": [
            f"Word2vec with negative sampling, for {duration(outcome.train_seconds)}{stopped}.",
            *([f"It began on {began.upper()}, and went on on the CPU."] if (began := entry.run.began_on) else []),
            *_later_stages(entry),
            *(
                f"{one.spec.label}: {_shown(values[one.name])}"
                for one in Settings.settings()
                if textbook or one.name != "gradients"
            ),
        ],
        f"To repeat it ({_ON_A_CPU if all_on_cpu else _ON_A_GPU})": [repeat],
    }


def _later_stages(entry: Entry) -> Iterator[str]:
    stages = Stages(entry.run.settings)
    for run, stage in zip(stages.runs[1:], stages.all[1:], strict=False):
        if entry.outcome.share < stages.share_at(stage.end) - 1e-9:
            yield "It was stopped before the blend, so the vectors are the first run's."
            return
        yield (
            f"Blended by PCA with a second run: {run.architecture}, {run.dim} dimensions, {run.negatives} negatives, "
            f"{run.epochs} epochs, learning rate {run.lr:g}."
        )
    if entry.outcome.spelled:
        yield "Each vector was then moved towards a ridge regression's fit from its character 3- to 6-grams."
    elif entry.run.settings.spelling and entry.outcome.share == 1:
        yield "Spelling was left out, because words that are spelled alike were not used alike."


def _train_command(entry: Entry, values: dict[str, Any]) -> str:
    """Every setting is spelled out, so that the line outlasts a change of defaults."""
    text = entry.run.text
    file = [] if text.table == sample.KEY else [f"./{text.name}"]
    flags = [f"--name={entry.name[:70]} again", f"--column={text.column}"]
    for name, choice in msgspec.structs.asdict(text.chosen).items():
        flags += (
            [] if choice is None else [{True: f"--{name}", False: f"--no-{name}"}.get(choice, f"--{name}={choice}")]
        )
    if part := text.part:
        flags += [f"--by={part.column}", *(f"--value={value}" for value in part.values)]
        flags += [f"--has={value}" for value in part.has]
        for one in part.also:
            tests = [
                *(("is", x) for x in one.values),
                *(("has", x) for x in one.has),
                ("from", one.low),
                ("to", one.high),
            ]
            flags += [word for how, x in tests if x is not None for word in ("--where", one.column, how, str(x))]
        bounds = {"--from": part.low, "--to": part.high, "--tokens": part.tokens}
        flags += [f"{flag}={bound}" for flag, bound in bounds.items() if bound is not None]
    for setting in Settings.settings():
        value = values[setting.name]
        if setting.kind is bool:
            flags.append(setting.flag if value else f"--no-{setting.flag[2:]}")
        elif value != "":
            flags.append(f"{setting.flag}={value}")
    return shlex.join(["w2v", "train", *file, *flags])


def _train_call(entry: Entry, values: dict[str, Any]) -> str:
    text = entry.run.text
    keywords = {"name": f"{entry.name[:70]} again", "column": text.column, "part": text.part and asdict(text.part)}
    written = (
        f"{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)}"
        for name, value in (keywords | values).items()
        if value not in (None, "")
    )
    return f"w2v_core.train(data, {', '.join(written)})"


def _pretrained(entry: Entry) -> Iterator[str]:
    source = pretrained.source_of(entry)
    assert source is not None
    yield f"{'The start of ' if pretrained.cut_short(entry) else ''}{source.name}"
    if entry.outcome.source_sha256:
        yield f"SHA-256 {entry.outcome.source_sha256}"
    if source.offer:
        yield f"From gensim-data. {source.offer.about} MD5 of the whole file: {source.offer.md5}"


def _shown(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else "none" if value == "" else value
