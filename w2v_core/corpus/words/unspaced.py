"""Finding the words in scripts that are written without spaces."""

import re

_SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
_KANA = "\u3005\u3040-\u30ff"
_HAN = "\u3400-\u9fff\U00020000-\U0002ffff"
UNSPACED = re.compile(f"[{_SOUTHEAST_ASIAN}{_KANA}{_HAN}]+")
_NOT_CHINESE = re.compile(f"[{_SOUTHEAST_ASIAN}{_KANA}]")


def spaced(text: str, language: str) -> str:
    text = text.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")  # NFKC has taken these vowels apart
    return UNSPACED.sub(lambda run: f" {' '.join(_words(run[0], language))} ", text)


def _words(run: str, language: str) -> list[str]:
    """ICU has a dictionary for each of the scripts, but jieba's Chinese is clearly better."""
    if language == "ja" or _NOT_CHINESE.search(run):
        from icu4py.breakers import WordBreaker

        return list(WordBreaker(run, "und"))
    import rjieba

    return list(rjieba.cut(run))
