"""From what was typed to a model's own words, and their neighbours."""

from collections.abc import Iterable, Sequence
from itertools import chain

from w2v_core.analysis import examples as example
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.lookup import MAX_TYPED, MissingWordError, explain_missing, typed_list, typed_word
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Neighbour, Neighbours, Query, nearest
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.formatting import some_of, times
from w2v_core.results import Result
from w2v_core.vectors.model import Model
from w2v_core.workspace import pretrained
from w2v_core.workspace.derived import if_sound
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["MAX_TYPED", "MissingWordError", "Neighbour", "Neighbours"]

MOST_LISTED = 100


class Form(Result):
    word: str  # as the model has it
    as_typed: bool
    other_cases: list[str]
    guess: str  # if the model lacks it: a sentence that says so, and what stands in for its vector


class Examples(Result):
    """Words worth showing before the user has typed any."""

    words: list[str]
    sum: str
    answer: str  # to the sum
    group: str  # with an odd one out
    trio: str  # two that are alike, and one that is not
    people: str
    with_senses: str  # a word that often has several


@verb
def neighbours(
    model: Ref,
    word: str,
    k: int = 10,
    *,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Neighbours:
    """The `k` words nearest to a word, by cosine, among those seen `min_count` times; by default, enough to trust.

    A phrase that the model lacks gets a guess. So does an unseen word, in a model that was trained with spelling.
    """
    check_count("k", k)
    entry, listing = entry_of(model, workspace), listing_of(min_count, hide_names)
    found = nearest(entry.load(), query_in(entry, word, on_note), k, listing)
    note_floor(entry, listing, found.min_count, on_note)
    return found


def look_up(model: Ref, word: str, *, beside: Sequence[Ref] = (), workspace: Workspace | None = None) -> Form:
    """`beside` a model that it is compared with, a word takes the letter case that `compare` gives it."""
    entry = entry_of(model, workspace)
    vectors, query = entry.load(), query_in(entry, word, beside=_loaded(beside, workspace))
    if query.guess:
        return Form(word=query.text, as_typed=True, other_cases=[], guess=_guess_note(entry, query))
    others = [vectors.words[row] for row in vectors.rows.any_case(query.text) if vectors.words[row] != query.text]
    return Form(word=query.text, as_typed=query.text == typed_word(word).strip('"'), other_cases=others, guess="")


def look_up_all(
    model: Ref, words: Words, *, most: int = MOST_LISTED, workspace: Workspace | None = None, on_note: OnNote = silent
) -> list[str]:
    """Where only line breaks part the entries, a line that is no phrase of the model's is several words."""
    vectors, entries = entry_of(model, workspace).load(), typed_list(words, most)
    if isinstance(words, str) and not set(words) & set(",;\t"):
        parted = ([line] if form_of(vectors, line[:MAX_TYPED]) else line.split() for line in entries)
        entries = typed_list(chain.from_iterable(parted), most)
    return forms_in(vectors, entries, on_note)


def usual_spellings(model: Ref, forms: Iterable[str], *, beside: Sequence[Ref]) -> dict[str, str]:
    """For those of the model's words that the texts `beside` it mostly write in another case that it has too."""
    vectors, others = entry_of(model).load(), _loaded(beside, None)
    return {form: usual for form in forms if (usual := form_of(vectors, form, others)) and usual != form}


def examples(*models: Ref, workspace: Workspace | None = None) -> Examples:
    """Known to all of the models, where they can be."""
    return _examples([entry_of(model, workspace) for model in models])


def form_in(entry: Entry, text: str, on_note: OnNote = silent, beside: Sequence[Model] = ()) -> str:
    """The model's form of what was typed. If it has none, the error says why."""
    model, text = entry.load(), str(text)
    if not text.strip() and text not in model:
        raise MissingWordError("No word was given.")
    if (form := form_of(model, text, beside)) is None:
        raise _missing(entry, model, typed_word(text))
    if form != typed_word(text).strip('"'):
        on_note(f'In {model.name}, "{text}" is taken as "{form}".')
    return form


def query_in(entry: Entry, text: str, on_note: OnNote = silent, beside: Sequence[Model] = ()) -> Query:
    """The same as a vector, or failing that a guess."""
    model, text = entry.load(), str(text)
    if text.strip() and form_of(model, text, beside) is None:
        if guess := _guessed(entry, text, beside):
            on_note(_guess_note(entry, guess))
            return guess
        _refuse_phrase_with_missing_word(entry, text.strip().strip('"“”').split())
    return Query.of(model, form_in(entry, text, on_note, beside))


def listing_of(min_count: int | None, hide_names: bool) -> Listing:
    if min_count is not None:
        check_count("min_count", min_count)
    return Listing(min_count, bool(hide_names))


def note_floor(entry: Entry, listing: Listing, floor: int, on_note: OnNote) -> None:
    if floor > 1 and listing.min_count is None:
        on_note(f"In {entry.name}, only words seen {times(floor)} or more are listed. A `min_count` of 1 lists all.")
    elif (listing.min_count or 1) > 1 and not entry.is_run:
        on_note(f"{entry.name} has no counts, so `min_count` does not apply to it.")


def forms_in(model: Model, texts: Sequence[str], on_note: OnNote) -> list[str]:
    """The model's forms of those words that it has. Notes name the others, and any capitals that were added."""
    forms = {text: form_of(model, text) for text in texts}
    if missing := [text for text, form in forms.items() if form is None]:
        on_note(f"Not in {model.name}: {some_of(missing)}")
    if recased := [form for text, form in forms.items() if form and form not in (text.lower(), typed_word(text))]:
        on_note(f"Taken as: {some_of(recased)}")
    return list(dict.fromkeys(filter(None, forms.values())))


@remembered(16, lambda entry, text, beside: (entry.version, text, *beside))
def _guessed(entry: Entry, text: str, beside: Sequence[Model]) -> Query | None:
    from w2v_core.workspace.guesses import guessed  # loads Arrow, which most questions don't need

    return guessed(entry, text, beside)


def _refuse_phrase_with_missing_word(entry: Entry, words: list[str]) -> None:
    model = entry.load()
    for at, word in enumerate(words if len(words) > 1 else []):
        if form_of(model, word) is None and word.lower() not in model.stop_words:
            cause = _missing(entry, model, typed_word(word))
            phrases = [" ".join([*words[:at], other, *words[at + 1 :]]) for other in cause.suggestions[:3]]
            raise MissingWordError(cause.explanation, phrases)


def _guess_note(entry: Entry, query: Query) -> str:
    return f'"{query.text}" has no vector in {entry.name}. Its neighbours are a guess, {query.basis}.'


def _loaded(models: Sequence[Ref], workspace: Workspace | None) -> list[Model]:
    return [entry_of(model, workspace).load() for model in models]


def _missing(entry: Entry, model: Model, word: str) -> MissingWordError:
    word = word.strip('"“”') or word
    if not entry.is_run:
        missing = explain_missing(model, word, cut_short=pretrained.cut_short(entry))
        return MissingWordError(missing.explanation, missing.suggestions, pretrained.way_to_the_rest(entry))
    corpus = if_sound(entry.workspace.located(entry.workspace.corpora / entry.run.text.corpus), Corpus)
    return explain_missing(model, word, Vocabulary(corpus, entry.run.settings) if corpus else None)


@remembered(64, lambda entries: tuple(entry.version for entry in entries))
def _examples(entries: list[Entry]) -> Examples:
    models = [entry.load() for entry in entries]
    written, answer = example.example_sum(models)
    return Examples(
        words=example.example_words(models[0].words, models[0].stop_words, 4),
        sum=written,
        answer=answer,
        group=example.example_group(models),
        trio=example.example_trio(models[0]),
        people=example.example_people(models),
        with_senses=example.example_with_senses(models[0]),
    )
