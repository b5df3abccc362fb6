"""The settings that decide what text a model sees."""

from dataclasses import dataclass, fields
from enum import StrEnum

from w2v_core.corpus.words.languages import AUTO, LANGUAGES
from w2v_core.declared import Declared, Spec, declare


class Tokens(StrEnum):
    WORDS = "words"
    AS_IS = "as-is"
    LETTERS = "letters"


class SampleRule(StrEnum):
    WORD2VEC = "word2vec"
    PAPER = "paper"


@dataclass(frozen=True)
class Cleaning(Declared):
    """These change the tokens, so each choice is a corpus of its own."""

    tokens: Tokens = declare(
        Tokens.WORDS,
        Spec(
            "Tokens",
            "Words are found and cleaned. As-is cuts at white space only, for ids, tags and text that is already cut. "
            "Letters drops digits too.",
        ),
    )
    language: str = declare(
        AUTO,
        Spec(
            "Language",
            "Decides the stop words, elisions and lemmas.",
            choices=(AUTO, *LANGUAGES),
            allowed="auto, other, or a two-letter code such as de or ja",
            automatic="detected",
        ),
    )
    keep_case: bool = declare(
        False, Spec("Keep case", "Bill and bill stay two words.", automatic="off, but on for tokens as-is")
    )
    lemmas: bool = declare(False, Spec("Lemmas", "Each word takes its dictionary form: ran and runs become run."))
    phrases: bool = declare(
        False,
        Spec("Join phrases", "Words that mostly occur together become one, such as new_york."),
    )


@dataclass(frozen=True)
class CorpusSettings(Cleaning):
    """The rest only choose among the tokens."""

    remove_stop_words: bool = declare(
        False, Spec("Remove stop words", "Leaves out the language's function words, such as the and of.")
    )
    min_documents: int = declare(
        1,
        Spec(
            "Minimum documents",
            "Words found in fewer documents are left out, such as the names of one film's characters.",
            1,
            1_000_000,
            automatic="1, plus 1 for each 250 documents, up to 5",
        ),
    )
    min_count: int = declare(5, Spec("Minimum count", "Words that occur fewer times are left out.", 1, 1_000_000))
    sample: float = declare(
        1e-4,
        Spec(
            "Subsampling",
            "A threshold: words that make up more than this share of the text are often skipped. 0 keeps them all.",
            0,
            1,
            automatic="0.0001, higher under 200,000 tokens",
        ),
    )

    sample_rule: SampleRule = declare(
        SampleRule.WORD2VEC,
        Spec(
            "Subsampling rule",
            "The paper keeps a word of frequency f with chance sqrt(t / f). word2vec's own code adds t / f.",
        ),
    )

    @property
    def cleaning(self) -> Cleaning:
        return Cleaning(**{field.name: getattr(self, field.name) for field in fields(Cleaning)})
