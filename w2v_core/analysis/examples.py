"""Words worth showing before the user has typed one."""

from collections.abc import Sequence
from itertools import islice

from w2v_core.corpus.stopwords import STOP_WORDS

_FAVOURITES = ("beautiful", "war", "tax", "police", "king", "freedom")
_COMMON = 1500


def example_words(words: Sequence[str], count: int = 3) -> list[str]:
    """Favourites if they are common in this vocabulary, then its most frequent content words."""
    common = words[:_COMMON]
    ranked = [
        *(word for word in _FAVOURITES if word in common),
        *(word for word in common if word.isalpha() and len(word) > 2 and word.lower() not in STOP_WORDS),
        *common,
    ]
    return list(islice(dict.fromkeys(ranked), count))
