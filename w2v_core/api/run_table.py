"""The table of runs: how they differ, how they score, and which is best."""

from collections.abc import Sequence
from typing import Any

import msgspec

from w2v_core.analysis.run_comparison import differing_settings, incomparable_settings
from w2v_core.analysis.scoring.exam import Exam
from w2v_core.analysis.scoring.marking import Gap, Score, behind_the_best
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.analysis.scoring.standard import quick_tests
from w2v_core.api.arguments import verb
from w2v_core.api.refs import ModelInfo, info_of
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.results import Result
from w2v_core.storage.files import size_on_disk
from w2v_core.storage.integrity import Seal
from w2v_core.training.settings import DECLARED
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Status


class RunRow(Result, unlisted=("model",)):
    name: str
    status: Status
    text: str
    settings: dict[str, Any]  # those in which the runs differ
    scores: dict[str, float]  # on the items that all runs on its text know
    margins: dict[str, float]  # half the width of each score's 95% interval
    standing: str | None  # by the mean, among the runs on its text: best, within noise, or lower
    train_seconds: float | None
    words: int | None
    bytes: int
    model: ModelInfo


class RunTable(list[RunRow]):
    verdicts: list[str]  # for each text with several runs


@verb
def list_runs(*, workspace: Workspace | None = None) -> RunTable:
    """Your trained models, newest first. Those on one text sit the same quick tests."""
    entries = [one for one in models.entries(workspace or Workspace.default()) if one.is_run and one.own]
    differing = differing_settings([entry.run.settings for entry in entries])
    by_text: list[list[Entry]] = []
    for entry in filter(_opens, entries):
        if (same := next((one for one in by_text if one[0].run.text.same_text(entry.run.text)), None)) is None:
            by_text.append(same := [])
        same.append(entry)
    scores, standings, verdicts = dict[Entry, dict[str, Score]](), dict[Entry, str](), list[str]()
    for same in by_text:
        sitting = _sitting(same)
        same, vocabularies = list(sitting), dict(sorted({key: entry for entry, key in sitting.items()}.items()))
        scores |= {entry: _scores(entry, key, vocabularies) for entry, key in sitting.items()}
        if len(same) > 1 and Measure.MEAN in scores[same[0]]:
            gaps = dict(zip(same, behind_the_best([scores[entry][Measure.MEAN] for entry in same]), strict=True))
            best = min(gaps, key=lambda entry: gaps[entry].size)
            standings |= {one: "lower" if gaps[one].beyond_noise else "within noise" for one in same} | {best: "best"}
            verdicts.append(_verdict(best, scores[best][Measure.MEAN], gaps))
    table = RunTable(_row(one, differing, scores.get(one, {}), standings.get(one)) for one in entries)
    table.verdicts = verdicts
    return table


def loss_caution(runs: Sequence[ModelInfo]) -> str:
    """If their losses measure different things."""
    unlike = [DECLARED[name].spec.label.lower() for name in incomparable_settings([one.run.settings for one in runs])]
    if not all(one.run.text.same_text(runs[0].run.text) for one in runs):
        unlike.insert(0, "text")
    said = f"These runs differ in {', '.join(unlike)}, so a lower loss need not mean better vectors. Go by the scores."
    return said if unlike else ""


def settings_that_differ(runs: Sequence[ModelInfo]) -> list[str]:
    return differing_settings([one.run.settings for one in runs])


def _opens(entry: Entry) -> bool:
    try:
        return entry.usable and not entry.active and bool(entry.load())
    except UserError:
        return False


def _vocabulary(entry: Entry) -> str:
    assert entry.result is not None
    return f"{Seal(entry.result).checksum('words.json') or entry.version} {entry.run.settings.language}"


def _sitting(entries: list[Entry]) -> dict[Entry, str]:
    """With their vocabularies. A run that knows too little of a test stays out, or the others would lose it too."""
    keys = {entry: _vocabulary(entry) for entry in entries}
    if len(set(keys.values())) == 1:
        return keys
    known = {key: _tests_known(key, entry) for entry, key in keys.items()}
    return {entry: key for entry, key in keys.items() if known[key] == max(known.values())}


@remembered(100, lambda vocabulary, entry: vocabulary)
def _tests_known(vocabulary: str, entry: Entry) -> int:
    return len(quick_tests([entry.load()]))


@remembered(4, tuple)
def _exam(vocabularies: dict[str, Entry]) -> Exam:
    return Exam(quick_tests([entry.load() for entry in vocabularies.values()]))


@remembered(500, lambda entry, own, vocabularies: (entry.version, *vocabularies))
def _scores(entry: Entry, own: str, vocabularies: dict[str, Entry]) -> dict[str, Score]:
    exam = _exam(vocabularies)
    return exam.scores(exam.answers(list(vocabularies).index(own), entry.load()))


def _verdict(best: Entry, score: Score, gaps: dict[Entry, Gap]) -> str:
    close = [f'"{entry.name}"' for entry, gap in gaps.items() if entry is not best and not gap.beyond_noise]
    rest = f"Within noise of it: {some_of(close, 4)}." if close else "Its lead over every other run is more than noise."
    return f'On {best.run.text}, "{best.name}" has the best mean on the word tests, {score.value:.3f}. {rest}'


def _row(entry: Entry, differing: list[str], scores: dict[str, Score], standing: str | None) -> RunRow:
    settings = msgspec.to_builtins(entry.run.settings)
    return RunRow(
        name=entry.name,
        status=entry.status,
        text=str(entry.run.text),
        settings={name: settings[name] for name in differing},
        scores={name: score.value for name, score in scores.items()},
        margins={name: score.margin for name, score in scores.items() if score.margin is not None},
        standing=standing,
        train_seconds=entry.outcome.train_seconds if entry.usable else None,
        words=entry.outcome.words or None,
        bytes=size_on_disk(entry.folder),
        model=info_of(entry),
    )
