"""Checking a student's answers against their model, and the page that they hand in."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from w2v_core.analysis.analogy import parse_sum
from w2v_core.analysis.lookup import MissingWordError
from w2v_core.api.analogies import solve
from w2v_core.api.refs import ModelInfo, entry_of
from w2v_core.api.reports import pin_of, with_note
from w2v_core.api.usage import senses
from w2v_core.api.words import form_in, neighbours
from w2v_core.errors import UserError
from w2v_core.lessons.exercises import EXERCISES, Answer, answers_in, store
from w2v_core.reports.document import document
from w2v_core.reports.markup import markup_of
from w2v_core.reports.pin import Block, Medium
from w2v_core.workspace.home import Workspace

__all__ = ["EXERCISES", "Answer", "answers_in"]

_NEAR_MISS = 3
_LISTED = 10
_GUESSABLE = slice(100, 1200)  # by frequency


class _Checked(NamedTuple):
    solved: bool
    verdict: str
    evidence: Sequence[Sequence[str]]  # a label and its text, for each line


def check_answer(key: str, model: ModelInfo, given: Sequence[str], *, workspace: Workspace, word: str = "") -> Answer:
    """Check a try, and store it unless the exercise is solved already. A guess is at the `word` that was shown."""
    exercise, given, earlier = EXERCISES[key], [" ".join(one.split()) for one in given], answers_in(workspace).get(key)
    if blank := [label for label, text in zip(exercise.fields, given, strict=True) if not text]:
        raise UserError(f'Fill in "{blank[0]}".')
    guesses, shown = earlier.guesses if earlier else [], list(zip(exercise.fields, given, strict=True))
    if key == "guess":
        checked, guesses = _guess(model, word or word_to_guess(model, earlier), given[0], guesses)
        shown = []
    else:
        checks = {"senses": _senses, "opposite": _opposite, "works": _works, "fails": _fails, "own": _own}
        checked = checks[key](model, given)
    lines = "".join(f"<p><b>{escape(label)}:</b> {escape(text)}</p>" for label, text in [*shown, *checked.evidence])
    mark = "✓ Solved" if checked.solved else "✗ Not solved"
    parts = [f"<p><i>{escape(exercise.task)}</i></p><p><b>{mark}.</b> {escape(checked.verdict)}</p>", lines]
    pin = pin_of(exercise.title, [Block(Medium.HTML, one) for one in parts], [model])
    answer = Answer(given, checked.solved, checked.verdict, pin, guesses)
    if key == "guess" or not (earlier and earlier.solved):  # guesses add up, so a new one loses nothing
        keep_answer(key, answer, workspace=workspace)
    return answer


def keep_answer(key: str, answer: Answer, *, workspace: Workspace) -> None:
    """It takes the place of any earlier answer. The student's explanation stays."""
    earlier = answers_in(workspace).get(key)
    store(workspace, key, replace(answer, pin=replace(answer.pin, note=earlier.pin.note if earlier else "")))


def explain_answer(key: str, explanation: str, edited_from: str | None = None, *, workspace: Workspace) -> None:
    if answer := answers_in(workspace).get(key):
        store(workspace, key, replace(answer, pin=with_note(answer.pin, explanation, edited_from)))


def evidence_markup(answer: Answer) -> str:
    return markup_of(replace(answer.pin, blocks=answer.pin.blocks[1:]))


def answers_page(student: str, *, workspace: Workspace) -> str:
    answers, pins = answers_in(workspace), []
    for key, answer in answers.items():
        said = escape(answer.pin.note).replace("\n", "<br>") or "No answer."
        explained = f"<p><b>{escape(EXERCISES[key].question)}</b></p><blockquote>{said}</blockquote>"
        blocks = [*answer.pin.blocks, Block(Medium.HTML, explained)]
        pins.append(replace(answer.pin, note="", blocks=blocks))
    opening = f"{sum(one.solved for one in answers.values())} of {len(EXERCISES)} exercises solved."
    if untried := [one.title for key, one in EXERCISES.items() if key not in answers]:
        opening += f" Not tried: {'; '.join(untried)}."
    return document(f"Word2vec exercises: {student}" if student.strip() else "Word2vec exercises", pins, opening)


def word_to_guess(model: ModelInfo, earlier: Answer | None) -> str:
    """The same for everyone who has this model, and another after each guess."""
    vectors, asked = entry_of(model).load(), {word for word, _, _ in earlier.guesses} if earlier else set()
    plain = [
        word
        for row, word in enumerate(vectors.words[: _GUESSABLE.stop])
        if word.lower() not in vectors.stop_words and not vectors.is_name(row) and len(word.encode()) > 3
    ]
    words = plain[_GUESSABLE] or plain or vectors.words
    shuffled = [words[at] for at in map(int, np.random.default_rng(0).permutation(len(words)))]
    return next((word for word in shuffled if word not in asked), shuffled[len(asked) % len(shuffled)])


def _senses(model: ModelInfo, given: list[str]) -> _Checked:
    found = senses(model, given[0], k=1)
    lines = [(f"{one.share:.0%} of its uses are near", ", ".join(one.words[:5])) for one in found]
    try:
        lines.append(("Its neighbours", _nearest(model, found.word)))
    except MissingWordError:
        lines.append(("Its neighbours", "none, since it is too rare for a vector"))
    if len(found) > 1:
        return _Checked(True, f'The uses of "{found.word}" fall into {len(found)} senses.', lines)
    why = (
        "is in too few documents to tell" if found.too_few else "shows one sense in this text, though it may have more"
    )
    return _Checked(False, f'"{found.word}" {why}.', lines)


def _opposite(model: ModelInfo, given: list[str]) -> _Checked:
    return _closer(model, given[0], given[2], given[1])


def _own(model: ModelInfo, given: list[str]) -> _Checked:
    """A prediction that fails is as good an answer."""
    checked = _closer(model, *given[1:])
    return checked._replace(
        solved=True, verdict=f"Your prediction {'holds' if checked.solved else 'fails'}. {checked.verdict}"
    )


def _closer(model: ModelInfo, *typed: str) -> _Checked:
    entry = entry_of(model)
    word, first, second = forms = [form_in(entry, one) for one in typed]
    if len(set(forms)) < len(forms):
        raise UserError("Give three different words.")
    own, *others = entry.load().units_of(forms)
    cosines = dict(zip((first, second), (float(own @ other) for other in others), strict=True))
    closer, further = sorted(cosines, key=cosines.__getitem__, reverse=True)
    slight = " The gap is slight, and another seed may reverse it." * (cosines[closer] - cosines[further] < 0.05)
    verdict = f'"{word}" is closer to "{closer}" ({cosines[closer]:.3f}) than to "{further}" ({cosines[further]:.3f}).'
    return _Checked(closer == first, verdict + slight, [(f"Nearest to {word}", _nearest(model, word))])


def _works(model: ModelInfo, given: list[str]) -> _Checked:
    rank, verdict, lines = _analogy(model, *given)
    return _Checked(rank == 1, verdict, lines)


def _fails(model: ModelInfo, given: list[str]) -> _Checked:
    rank, verdict, lines = _analogy(model, *given)
    return _Checked(rank > _NEAR_MISS, verdict, lines)


def _analogy(model: ModelInfo, written: str, hoped: str) -> tuple[int, str, list[tuple[str, str]]]:
    entry = entry_of(model)
    terms, hoped = parse_sum(written, entry.load().knows), form_in(entry, hoped)
    if sorted(term.sign for term in terms) != [-1, 1, 1]:
        raise UserError('An analogy adds two words and takes one away, as in "king - man + woman".')
    if len({hoped, *(form_in(entry, term.word) for term in terms)}) < 4:
        raise UserError("An analogy needs four different words.")
    found = solve(model, written, expected=hoped)
    if found.expected_hidden or not (rank := found.expected_rank):
        raise UserError(f'"{hoped}" is too rare in this text to be listed as an answer. Choose commoner words.')
    first = f' Its first is "{found.nearest[0].word}".' * (rank > 1)
    lines = [("The model's answers", ", ".join(one.word for one in found.nearest))]
    return rank, f'"{hoped}" is the model\'s answer number {rank:,}.{first}', lines


def _guess(model: ModelInfo, word: str, typed: str, earlier: list[list[str]]) -> tuple[_Checked, list[list[str]]]:
    if (guess := form_in(entry_of(model), typed)) == word:
        raise UserError("A word is not its own neighbour. Guess another.")
    listed = [one.word for one in neighbours(model, word, _LISTED)]
    went = f"right: it is number {listed.index(guess) + 1}" if guess in listed else "not among them"
    guesses = [*earlier, [word, guess, went]]
    right = sum(one[2].startswith("right") for one in guesses)
    verdict = f'For "{word}", "{guess}" is {went}. You have {right} of {len(guesses)} right.'
    lines = [
        (f"Nearest to {word}", ", ".join(listed)),
        *((f"For {one}", f"{said} was {how}") for one, said, how in earlier[::-1]),
    ]
    return _Checked(right > 0, verdict, lines), guesses


def _nearest(model: ModelInfo, word: str) -> str:
    return ", ".join(one.word for one in neighbours(model, word, _LISTED))
