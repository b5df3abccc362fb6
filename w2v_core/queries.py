"""The verbs that ask stored models something, for notebooks and the command line. See `api` for the others."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from w2v_core.api import load
from w2v_core.errors import UserError
from w2v_core.workspace.home import Workspace

if TYPE_CHECKING:
    from w2v_core.analysis.matching import SharedWords
    from w2v_core.analysis.noise import Chance
    from w2v_core.vectors.model import Model
    from w2v_core.workspace.evidence import Evidence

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
        return _whole_models(shared, k, words, names, _chance(workspace, (a, b), seeds, on_note))
    forms = _form(workspace, first, word, on_note, [second]), _form(workspace, second, word, on_note, [first])
    found = compare_word(shared, forms, k, whole=whole_vocabulary, chance=_chance(workspace, (a, b), seeds, on_note))
    return {
        "forms": list(forms),
        "a": list(map(asdict, found.lists[0])),
        "b": list(map(asdict, found.lists[1])),
        "overlap": found.overlap,
        "against_noise": found.judged
        and {"neighbours": found.judged.k, "among": found.judged.pool, **found.judged.rows(shared, [0])[0]},
    }


def evaluate(*models: str, workspace: Workspace | None = None) -> list[dict[str, Any]]:
    """WordSim-353, SimLex-999 and the Google analogies, on the items that all of `models` know."""
    from w2v_core.analysis.evaluation import scorecard

    if not models:
        raise UserError("Name at least one model to evaluate.")
    return list(map(asdict, scorecard([load(name, workspace=workspace) for name in dict.fromkeys(models)])))


def why(
    model: str, first: str, second: str, *, workspace: Workspace | None = None, on_note: OnNote = _silent
) -> dict[str, Any]:
    """The contexts that two words share most, and for the first three a passage with each word."""
    from w2v_core.analysis.contexts import predicted_contexts

    evidence = _evidence(workspace, model)
    vectors = evidence.model
    words = [_form(workspace, vectors, word, on_note) for word in (first, second)]
    found = evidence.why(*words)
    contexts: list[str | None] = [context.word for context in found.contexts[:3]] or [None]
    a, b = vectors.units_of(words)
    return {
        "similarity": float(a @ b),
        "words": [
            {
                "word": one.word,
                "count": one.count,
                "documents": one.document_count,
                "rests_on_few": one.rests_on_few,
                "contexts_sampled": one.sampled,
                "predicts": [prediction._asdict() for prediction in predicted_contexts(vectors, one.word)],
            }
            for one in found.words
        ],
        "contexts": [asdict(context) | {"rests_on_few": context.rests_on_few} for context in found.contexts],
        "passages": [
            asdict(one) for context in contexts for some in evidence.passages(found, context, 1) for one in some
        ],
    }


def search(
    model: str,
    words: str = "",
    k: int = 10,
    *,
    like: str | None = None,
    workspace: Workspace | None = None,
    on_note: OnNote = _silent,
) -> list[dict[str, Any]]:
    """The documents nearest to a few words, or to the document whose title is `like` this."""
    from w2v_core.analysis.lookup import typed_list

    _check_count(k)
    if bool(typed := typed_list(words, 100)) == (like is not None):
        raise UserError("Give either a few words, or a document's title with --like.")
    evidence = _evidence(workspace, model)
    if like is None:
        found = evidence.near_words([_form(workspace, evidence.model, word, on_note) for word in typed], k)
    else:
        (document, *others), exact = evidence.titled(like)
        also = f" There are also: {'; '.join(evidence.labels[at] for at in others)}." if others else ""
        on_note(f"{'' if exact else 'No title is just that. '}Like {evidence.labels[document]}.{also}")
        found = evidence.near_document(document, k)
    return list(map(asdict, found))


def methods(model: str, *, workspace: Workspace | None = None) -> str:
    """A note of where a model came from, with the command that repeats it."""
    from w2v_core.workspace import models
    from w2v_core.workspace.methods import methods_note

    return methods_note(models.find(workspace or Workspace.default(), model))


def _evidence(workspace: Workspace | None, model: str) -> "Evidence":
    from w2v_core.workspace import models
    from w2v_core.workspace.evidence import Evidence

    entry = models.find(workspace := workspace or Workspace.default(), model)
    return Evidence(workspace, entry, entry.load())


def _whole_models(shared: "SharedWords", k: int, words: int | None, names: bool, chance: "Chance") -> dict[str, Any]:
    from w2v_core.analysis.model_comparison import MOST_WORDS, compare_models, frequent_places, usual_word_count

    if words is not None and not 1 <= words <= MOST_WORDS:
        raise UserError(f"The number of words (--words) can't be {words:,}. Choose 1 to {MOST_WORDS:,}.")
    found = compare_models(shared, frequent_places(shared, words or usual_word_count(shared), names=names), chance)
    return {
        "shared_words": len(shared),
        "coverage": [shared.coverage(side)[0] for side in (0, 1)],
        "compared_words": len(found.places),
        "neighbours": found.k,
        "mean_overlap": float(found.overlaps.mean()),
        "most_different": found.rows(shared, found.most_different()[:k]),
        "most_alike": found.rows(shared, found.most_alike()[:k]),
    }


def _chance(workspace: Workspace | None, names: tuple[str, str], train: bool, on_note: OnNote) -> "Chance":
    from w2v_core.workspace import models, seeds, worker
    from w2v_core.workspace.chance import chance_of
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
    return chance_of(entries)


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
    if form != typed_word(text).strip('"'):
        on_note(f'In {model.name}, "{text}" is taken as "{form}".')
    return form


def _check_count(k: int) -> None:
    if k < 1:
        raise UserError(f"The length of the list (-k) can't be {k}. Choose 1 or more.")
