"""A word's character n-grams."""

_LENGTHS = range(3, 7)
_LONGEST = 40  # of a longer token, the rest is not looked at


def framed(word: str) -> str:
    """With a space for its start and its end."""
    return f" {word[:_LONGEST].lower()} "


def grams_of(word: str) -> list[str]:
    text = framed(word)
    return list(dict.fromkeys(text[at : at + length] for length in _LENGTHS for at in range(len(text) - length + 1)))
