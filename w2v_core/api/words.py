"""From what was typed to a model's own words, and their neighbours."""

from collections.abc import Iterable, Sequence

from w2v_core.analysis import examples as example
from w2v_core.analysis.lookup import MAX_TYPED, MissingWordError, explain_missing, typed_list, typed_word
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Neighbour, nearest
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.formatting import some_of
from w2v_core.results import Result
from w2v_core.vectors.model import Model
from w2v_core.workspace import pretrained
from w2v_core.workspace.derived import if_sound
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["MAX_TYPED", "MissingWordError", "Neighbour"]

MOST_LISTED = 100


class Form(Result):
    word: str  # as the model has it
    as_typed: bool
    other_cases: list[str]


class Examples(Result):
    """Words worth showing before the user has typed any."""

    words: list[str]
    sum: str
    answer: str  # to the sum
    group: str  # with an odd one out
    trio: str  # two that are alike, and one that is not
    people: str


@verb
def neighbours(
    model: Ref, word: str, k: int = 10, *, workspace: Workspace | None = None, on_note: OnNote = silent
) -> list[Neighbour]:
    """The `k` words nearest to a word, by cosine."""
    check_count("k", k)
    entry = entry_of(model, workspace)
    return nearest(entry.load(), form_in(entry, word, on_note), k)


def look_up(model: Ref, word: str, *, beside: Sequence[Ref] = (), workspace: Workspace | None = None) -> Form:
    """`beside` a model that it is compared with, a word takes the letter case that `compare` gives it."""
    entry = entry_of(model, workspace)
    vectors, form = entry.load(), form_in(entry, word, beside=_loaded(beside, workspace))
    others = [vectors.words[row] for row in vectors.rows.any_case(form) if vectors.words[row] != form]
    return Form(word=form, as_typed=form == typed_word(word).strip('"'), other_cases=others)


def look_up_all(
    model: Ref, words: Words, *, most: int = MOST_LISTED, workspace: Workspace | None = None, on_note: OnNote = silent
) -> list[str]:
    return forms_in(entry_of(model, workspace).load(), typed_list(words, most), on_note)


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


def forms_in(model: Model, texts: Sequence[str], on_note: OnNote) -> list[str]:
    """The model's forms of those words that it has. Notes name the others, and any capitals that were added."""
    forms = {text: form_of(model, text) for text in texts}
    if missing := [text for text, form in forms.items() if form is None]:
        on_note(f"Not in {model.name}: {some_of(missing)}")
    if recased := [form for text, form in forms.items() if form and form not in (text.lower(), typed_word(text))]:
        on_note(f"Taken as: {some_of(recased)}")
    return list(dict.fromkeys(filter(None, forms.values())))


def _loaded(models: Sequence[Ref], workspace: Workspace | None) -> list[Model]:
    return [entry_of(model, workspace).load() for model in models]


def _missing(entry: Entry, model: Model, word: str) -> MissingWordError:
    word = word.strip('"“”') or word
    if not entry.is_run:
        return explain_missing(model, word, cut_short=pretrained.cut_short(entry))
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
    )
