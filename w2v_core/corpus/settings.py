"""The settings that decide what text a model sees."""

from dataclasses import dataclass

from w2v_core.declared import Declared, Spec, declare


@dataclass(frozen=True)
class Cleaning(Declared):
    """These change the tokens, so each choice is a corpus of its own."""

    keep_case: bool = declare(False, Spec("Keep case", "Bill and bill stay two words."))
    phrases: bool = declare(
        False,
        Spec("Join phrases", "Words that mostly occur together become one, such as new_york. Slow, but done once."),
    )


@dataclass(frozen=True)
class CorpusSettings(Cleaning):
    """The rest only choose among the tokens."""

    remove_stop_words: bool = declare(
        False, Spec("Remove stop words", "Leaves out English function words, such as the and of.")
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
