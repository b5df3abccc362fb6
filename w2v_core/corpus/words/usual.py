"""Rules number 4: a word is letters, with the digits, underscores and apostrophes that belong to it.

Nearly all of the work is on single pieces between white space, because few of those are distinct: the plots have
12M pieces, but about 350k different ones.
"""

import html
import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.corpus.words import markup, unspaced
from w2v_core.corpus.words.letters import APOSTROPHES, CITATIONS

_NOT_WORDS = re.compile(
    r"""(https?://|\bwww\.)[^<>"\u3000-\u9fff\uff00-\uffef]*
    | (?<![\w.+-])[\w.+-]+@[a-z\d-]+(\.[a-z\d-]+)+
    | (?<![\w.-])([a-z\d-]+\.)+((com|org|net|edu|gov)(?![\w'])(/[!-~]*)?|[a-z]{2}/[!-~]+)
    | __label__.* | \x1b\[[\d;]*m""",
    re.ASCII | re.VERBOSE | re.IGNORECASE,
)
_ESCAPES = re.compile(r"\\(?:n|[rt](?![a-z])|x[\da-f]{2}|u([\da-fA-F]{4})|(?='))")
_GERSHAYIM = re.compile('(?<=[א-ת])["״”](?=[א-ת](?![א-ת]{2}))')  # before the last letter of an acronym
_STRESS = re.compile("(?<=[а-яёА-ЯЁіІїЇєЄ])\u0301")
_AROUND = ',.;:!?"()'
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indic scripts
# Marks that writers may leave out: Hebrew points, Arabic vowels and stretching, glyph selectors.
_OPTIONAL = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u0640\u064b-\u0652\u0670\ufe00-\ufe0f\u20e3]")

# These work on text that _Simplified has reduced to letters, marks, digits, _, ', ״ and space.
_RUNS = re.compile(r"[^\W_][^ _']*(?:[_'][^ _']+)*")
_POSSESSIVE = re.compile(r"'s(?![^ '])", re.IGNORECASE)
_NUMBER = re.compile(r"[\d_']+(s|st|nd|rd|th)?", re.IGNORECASE)  # 1920s, 2nd
_VOWEL = "[aeiouhyàâäéèêëíìîïóòôöúùûüœæ]"
_ELIDED = "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|(?:a|da|de|ne|su|que)ll|quest|tutt|senz|dov|com"
_AFTER_ELISION = {
    **dict.fromkeys(("fr", "it", "ca"), re.compile(rf"(?<![^ ])({_ELIDED})'(?={_VOWEL})", re.IGNORECASE)),
    "tr": re.compile(r"()'[^ ]*"),  # a name's case ending
}
_ELISION_ELSEWHERE = re.compile(rf"(?<![^ ])([lLd]|[qQ]u)'(?={_VOWEL})")  # not D'Arcy or c'mon


class _Simplified(dict[int, str]):
    """A `str.translate` table, filled as characters turn up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in APOSTROPHES or character == "׳":
            simple = "'"
        elif character in _JOINERS or character in "_״₀₁₂₃₄₅₆₇₈₉":
            simple = character
        elif _OPTIONAL.match(character) or (category == "Cf" and character != "\u200b"):
            simple = ""
        else:
            simple = character if (category[0] in "LM" or category == "Nd") and character not in "ºª" else " "
        self[code] = simple
        return simple


_SIMPLIFIED = _Simplified()


def pieces(texts: pa.Array) -> pa.ListArray:
    changing = pc.match_substring_regex(texts, markup.MAY_CHANGE)
    if pc.any(changing).as_py():
        seen = pa.array(map(markup.visible, texts.filter(changing).to_pylist()), texts.type)
        texts = pc.replace_with_mask(texts, changing, seen)
    return pc.utf8_split_whitespace(pc.replace_substring_regex(texts, CITATIONS, " "))


def trimmed(pieces: pa.Array) -> pa.Array:
    """Plain words lose the marks around them, as they would in `words_in`. That leaves far fewer distinct pieces."""
    bare = pc.ascii_trim(pieces, _AROUND)
    return pc.if_else(pc.ascii_is_alpha(bare), bare, pieces)


def blanked(text: str) -> str:
    return re.sub(CITATIONS, lambda dropped: " " * len(dropped[0]), text, flags=re.ASCII)


def words_in(piece: str, language: str) -> list[str]:
    if piece.isascii() and (bare := piece.strip(_AROUND)).isalpha():
        return [bare]
    if "&" in piece and ";" in piece:
        piece = html.unescape(piece)
    if "\\" in piece and not re.match(r"\W*[A-Za-z]:\\", piece):  # a path
        piece = _ESCAPES.sub(lambda found: chr(int(found[1], 16)) if found[1] else " " * (found[0] != "\\"), piece)
    if "." in piece or "/" in piece or "__" in piece or "\x1b" in piece:
        piece = _NOT_WORDS.sub(" ", piece)
    if piece.isascii():
        simple = piece.translate(_SIMPLIFIED)
    else:
        piece = _GERSHAYIM.sub("\0", _OPTIONAL.sub("", piece.replace("\0", " "))).replace("״", " ").replace("\0", "״")
        simple = piece.translate(_SIMPLIFIED)  # before NFKC, which would spell out ™ and glue it to the word
        simple = _STRESS.sub("", unicodedata.normalize("NFKC", simple)).translate(_SIMPLIFIED)
        simple = unspaced.spaced(simple, language)
    if "'" in simple:
        simple = _POSSESSIVE.sub(" ", _AFTER_ELISION.get(language, _ELISION_ELSEWHERE).sub(r"\1 ", simple))
    return [word.strip(_JOINERS) for word in _RUNS.findall(simple) if not _NUMBER.fullmatch(word)]


def lower_case(word: str, language: str) -> str:
    if language in ("tr", "az"):
        word = word.replace("I", "ı")
    return word.replace("İ", "i").lower()  # Python would keep the dot as a separate mark
