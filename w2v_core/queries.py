"""The verbs that ask stored models something, for notebooks and the command line. See `api` for the others."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from w2v_core.api import load
from w2v_core.errors import UserError
from w2v_core.workspace.home import Workspace

if TYPE_CHECKING:
    from w2v_core.analysis.matching import SharedWords
    from w2v_core.analysis.word_comparison import Repeats
    from w2v_core.vectors.model import Model

OnNote = Callable[[str], None]


def _silent(note: str) -> None:
    pass


def neighbours(
    model: str, word: str, k: int = 10, *, workspace: Workspace | None = None, on_note: OnNote = _silent
) -> list[dict[str, Any]]:
    from w2v_core.analysis.neighbours import nearest

    _check_count(k)
    vectors = load(model, workspace=workspace)
    return [one._asdict() for one in nearest(vectors, _form(workspace, vectors, word, on_note), k)]


def analogy(
    model: str,
    expression: str,
    k: int = 10,
    *,
    inputs: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = _silent,
) -> list[dict[str, Any]]:
    """The words nearest to a sum such as "king - man + woman". `inputs` lets its own words be answers."""
    from w2v_core.analysis.analogy import Term, parse_sum, solve

    _check_count(k)
    vectors = load(model, workspace=workspace)
    typed = parse_sum(expression, lambda word: bool(vectors.rows.any_case(word)))
    terms = [Term(sign, _form(workspace, vectors, word, on_note)) for sign, word in typed]
    return [one._asdict() for one in solve(vectors, terms, k, inputs=inputs).nearest]


def compare(
    a: str,
    b: str,
    word: str | None = None,
    k: int = 10,
    *,
    whole_vocabulary: bool = False,
    words: int | None = None,
    names: bool = False,
    seeds: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = _silent,
) -> dict[str, Any]:
    """One word's `k` neighbours in two models; with no word, the `k` words that they use least and most alike.

    `seeds` first trains each model that can be trained again under a few other seeds, unless that has been done.
    """
    from w2v_core.analysis.matching import SharedWords
    from w2v_core.analysis.word_comparison import compare_word

    _check_count(k)
    first, second = load(a, workspace=workspace), load(b, workspace=workspace)
    shared = SharedWords.of(first, second)
    if word is None:
        return _whole_models(shared, k, words, names, _repeats(workspace, (a, b), seeds, on_note))
    forms = _form(workspace, first, word, on_note, [second]), _form(workspace, second, word, on_note, [first])
    found = compare_word(shared, forms, k, whole=whole_vocabulary, repeats=_repeats(workspace, (a, b), seeds, on_note))
    return {
        "forms": list(forms),
        "a": list(map(asdict, found.lists[0])),
        "b": list(map(asdict, found.lists[1])),
        "overlap": found.overlap,
        "chance_overlap": found.noise and float(found.noise.expected[0]),
        "beyond_noise": found.beyond_noise,
    }


def evaluate(*models: str, workspace: Workspace | None = None) -> list[dict[str, Any]]:
    """WordSim-353, SimLex-999 and the Google analogies, on the items that all of `models` know."""
    from w2v_core.analysis.evaluation import scorecard

    if not models:
        raise UserError("Name at least one model to evaluate.")
    return list(map(asdict, scorecard([load(name, workspace=workspace) for name in dict.fromkeys(models)])))


def _whole_models(shared: "SharedWords", k: int, words: int | None, names: bool, repeats: "Repeats") -> dict[str, Any]:
    from w2v_core.analysis.model_comparison import MOST_WORDS, compare_models, frequent_places, usual_word_count

    if words is not None and not 1 <= words <= MOST_WORDS:
        raise UserError(f"The number of words (--words) can't be {words:,}. Choose 1 to {MOST_WORDS:,}.")
    found = compare_models(shared, frequent_places(shared, words or usual_word_count(shared), names=names), repeats)
    return {
        "shared_words": len(shared),
        "coverage": [shared.coverage(side)[0] for side in (0, 1)],
        "compared_words": len(found.places),
        "neighbours": found.k,
        "mean_overlap": float(found.overlaps.mean()),
        "most_different": found.rows(shared, found.most_different()[:k]),
        "most_alike": found.rows(shared, found.most_alike()[:k]),
    }


def _repeats(workspace: Workspace | None, names: tuple[str, str], train: bool, on_note: OnNote) -> "Repeats":
    from w2v_core.workspace import models, seeds, worker
    from w2v_core.workspace.entry import Status

    workspace = workspace or Workspace.default()
    entries = [models.find(workspace, name) for name in names]
    reasons = [seeds.why_not(workspace, entry) for entry in entries]
    if train and all(reasons):
        raise UserError(" ".join(filter(None, reasons)))
    for entry, reason in zip(entries, reasons, strict=True):
        while train and not reason and (repeat := next(seeds.create_repeats(workspace, entry), None)):
            on_note(f'Training "{repeat.name}".')
            done = worker.carry_out(workspace, repeat, on_note=on_note)
            if done.status is not Status.READY:
                raise UserError(f'"{done.name}" did not finish. {done.problem}')
    first, second = ([repeat.load() for repeat in seeds.finished_repeats(entry)] for entry in entries)
    return first, second


def _form(
    workspace: Workspace | None, model: "Model", text: str, on_note: OnNote, beside: Sequence["Model"] = ()
) -> str:
    from w2v_core.analysis.lookup import typed_word
    from w2v_core.analysis.matching import form_of
    from w2v_core.workspace import models
    from w2v_core.workspace.words import why_missing

    if (form := form_of(model, text, beside)) is None:
        workspace = workspace or Workspace.default()
        missing = why_missing(workspace, models.find(workspace, model.name), model, typed_word(text))
        tries = ", ".join(f'"{suggestion}"' for suggestion in missing.suggestions)
        raise UserError(f"{missing.explanation} Try {tries or 'another word'}.")
    if form != text:
        on_note(f'In {model.name}, "{text}" is taken as "{form}".')
    return form


def _check_count(k: int) -> None:
    if k < 1:
        raise UserError(f"The number of words (-k) can't be {k}. Choose 1 or more.")
