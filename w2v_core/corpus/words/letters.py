"""Rules number 2: a word is a run of letters."""

import html
import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

CITATIONS = r"\[(?:[a-z]|(?i:(?:notes?|nb|n) ?\d+|sic|[a-z ]{1,30}(?: needed|\?)|not in citation given))\]"
_TAGS = r"(?i:</?(?:br|p|b|i|em|strong|ref|li|ul|div|span) ?/?>)"
_SPACES = "\t\n\f\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_LINKS = rf'(?i:https?://|\bwww\.)[^{_SPACES}<>"]*'
_DROPPED = f"{CITATIONS}|{_TAGS}|{_LINKS}"  # read alike by Arrow and, in ASCII mode, by Python
APOSTROPHES = "'’‘ʼ`´＇′"
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indic scripts
_ZERO_WIDTH_SPACE = "\u200b"

# Both work on text that _Simplified has reduced to letters, marks, 0, ' and space.
_ENDINGS = re.compile(r"(?:'s|(?<=0)(?:s|st|nd|rd|th))(?![^ 0'])", re.IGNORECASE)  # king's, 1920s, 2nd
_RUNS = re.compile(r"[^\W\d][^ 0']*(?:'[^ 0']+)*")


class _Simplified(dict[int, str]):
    """A `str.translate` table, filled as characters turn up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in APOSTROPHES:
            simple = "'"
        elif character in "ºª":  # ordinal signs, which Unicode counts as letters
            simple = " "
        elif character in _JOINERS:
            simple = character
        elif 0xFE00 <= code <= 0xFE0F or (category == "Cf" and character != _ZERO_WIDTH_SPACE):
            simple = ""  # invisible: soft hyphens, direction marks, glyph selectors
        elif category[0] in "LM":
            simple = character
        else:
            simple = "0" if category[0] == "N" else " "
        self[code] = simple
        return simple


_SIMPLIFIED = _Simplified()


def pieces(texts: pa.Array) -> pa.ListArray:
    """Each text without its citation marks, HTML tags and links, cut at white space."""
    return pc.utf8_split_whitespace(pc.replace_substring_regex(texts, _DROPPED, " "))


def blanked(text: str) -> str:
    """The text with spaces over what `pieces` drops, so that every piece keeps its place."""
    return re.sub(_DROPPED, lambda dropped: " " * len(dropped[0]), text, flags=re.ASCII)


def words_in(piece: str) -> list[str]:
    """The words in one piece: `Well-known.` holds two, `1999` none."""
    if piece.isascii() and piece.isalpha():
        return [piece]
    if "&" in piece and ";" in piece:
        piece = html.unescape(piece)
    simple = piece.translate(_SIMPLIFIED)  # before NFKC, which would spell out ™ and glue it to the word
    if not simple.isascii():
        simple = unicodedata.normalize("NFKC", simple).translate(_SIMPLIFIED)
    return [word.strip(_JOINERS) for word in _RUNS.findall(_ENDINGS.sub(" ", simple))]


def lower_case(word: str) -> str:
    return word.replace("İ", "I").lower()  # Python would keep the dot as a separate mark
