"""Exercises to do on one's own model, and the answers that a student has given."""

from dataclasses import dataclass

from msgspec import Struct

from w2v_core.errors import UserError
from w2v_core.reports.pin import Pin
from w2v_core.storage.records import NewerError, read_record, write_record
from w2v_core.workspace.home import Workspace


@dataclass(frozen=True)
class Exercise:
    title: str
    task: str
    fields: dict[str, str]  # the label of each, and an example
    question: str  # to answer in words


_SUM = {"Sum": "", "What a person would answer": ""}
_HOW = "Write it like “Paris - France + Italy”, but with words that this text uses often."
EXERCISES = {
    "senses": Exercise(
        "Two senses",
        "Find a word that the text uses in two different senses.",
        {"Word": ""},
        "Which sense do its neighbours show more of, and why?",
    ),
    "opposite": Exercise(
        "An opposite",
        "Find a word whose opposite is closer to it than a synonym is. The lab checks the cosines, not the meanings.",
        {"Word": "", "A synonym": "", "An opposite": ""},
        "Why might the opposite be the closer?",
    ),
    "works": Exercise(
        "An analogy that works",
        f"Find an analogy for which the model's first answer is the one that a person would give. {_HOW}",
        _SUM,
        "What do the two pairs have in common?",
    ),
    "fails": Exercise(
        "One that fails",
        f"Find an analogy that a person gets at once, but whose answer is not among the model's first three. {_HOW}",
        _SUM,
        "What did the model go by instead?",
    ),
    "guess": Exercise(
        "Guess the model",
        "The lab picks a word. Guess one of its ten nearest neighbours. You have one try for each word.",
        {"Your guess": ""},
        "What surprised you about the lists?",
    ),
    "own": Exercise(
        "Your own",
        "Ask a question of your own about the text, and turn it into a prediction that the model can check.",
        {
            "Your question": "Is work seen as duty or as reward?",
            "Word": "work",
            "Is closer to": "duty",
            "Than to": "reward",
        },
        "What does the result say about your question, and what can't it say?",
    ),
}


class Answer(Struct, frozen=True):
    given: list[str]  # for each field
    solved: bool
    verdict: str
    pin: Pin  # what the student's page shows of it; its note is their explanation
    guesses: list[list[str]] = []  # so far: the word, the guess, and how it went


def answers_in(workspace: Workspace) -> dict[str, Answer]:
    found = {}
    for key in EXERCISES:
        try:
            found[key] = read_record(workspace.answers / key, "answer", Answer)
        except UserError:
            continue
    return found


def store(workspace: Workspace, key: str, answer: Answer) -> None:
    """An answer that a newer version stored is left as it is."""
    (folder := workspace.answers / key).mkdir(parents=True, exist_ok=True)
    try:
        read_record(folder, "answer", Answer)
    except NewerError:
        raise
    except UserError:
        pass  # there is none, or it is damaged
    write_record(folder, answer)
