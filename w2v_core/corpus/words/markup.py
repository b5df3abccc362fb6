"""The text that a reader would see: without HTML, and with words whole that a line's end had broken."""

import html
import re
from html.parser import HTMLParser

_INLINE = {
    "abbr",
    "b",
    "big",
    "code",
    "em",
    "font",
    "i",
    "mark",
    "small",
    "span",
    "strong",
    "sub",
    "u",
    "wbr",
}  # not links: they abut
_HIDDEN = {"script", "style", "template"}
_HIDDEN_IN_A_PAGE = {"head", "title"}  # in other XML these are headings
_RAW = ("script", "style", "template", "title", "textarea", "iframe", "xmp", "noembed", "noframes", "plaintext")
_TAG = (
    r"</[a-zA-Z][\w:-]*>|<(?i:br|p|hr|li) ?/?>|<[a-zA-Z][\w:-]* [^<>]*=[^<>]*>|<!--|<!\[CDATA"  # not `x<y` or `<name>`
)
_ESCAPED_TAG = r"&lt;(/[a-z]+|br ?/?|p)&gt;"
_LINE_END = r"[-‐\xad¬][ \t]*\r?\n"
MAY_CHANGE = f"{_TAG}|{_ESCAPED_TAG}|{_LINE_END}"  # read alike by Arrow and by Python

_NO_TAG = re.compile(r"<(?![a-zA-Z/!?][^<>]*>|!--)")
_BROKEN = re.compile(rf"(?<![\w-])([^\W\d_]+){_LINE_END}[ \t]*([^\W\d_]+)(?![\w-])")
_HANGING = re.compile(r"(und|oder|bzw)\b|(and|or|to|et|ou)\s+\w+-\w")  # pre- and post-war
_KEEP_THEIR_HYPHEN = {"well", "self", "half", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty"}


def visible(text: str) -> str:
    if re.search(_ESCAPED_TAG, text):
        text = html.unescape(text)
    if re.search(_TAG, text):
        lower = (text := text.replace("<![CDATA[", " ").replace("]]>", " ")).lower()
        for name in (name for name in _RAW if f"<{name}" in lower and f"</{name}" not in lower):
            text = re.sub(f"(?i)<(?={name})", "&lt;", text)  # only mentioned, and it would swallow the rest
        parser = _Text(_HIDDEN | _HIDDEN_IN_A_PAGE if "<html" in lower or "<!doctype html" in lower else _HIDDEN)
        parser.feed(_NO_TAG.sub("&lt;", text).replace("<![", "<!"))
        parser.close()
        text = "".join(parser.parts)
    return _unbroken(text) if re.search(_LINE_END, text) else text


def _unbroken(text: str) -> str:
    """A hyphen stays where the text has the same compound inside a line."""
    compounds = {word.strip('.,;:!?()"“”') for word in text.lower().split() if "-" in word}

    def mended(found: re.Match[str]) -> str:
        first, second = found.groups()
        compound = f"{first}-{second}".lower() in compounds or first.lower() in _KEEP_THEIR_HYPHEN
        compound |= bool(_HANGING.match(text, found.start(2)))
        return found[0] if compound or (second[0].isupper() and not first.isupper()) else first + second

    return _BROKEN.sub(mended, text)


class _Text(HTMLParser):
    def __init__(self, hidden: set[str]) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = hidden
        self._hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "body" or (self._hidden_by is None and tag in self._hidden):  # a head need not be closed
            self._hidden_by = None if tag == "body" else tag
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        self._part(tag)

    def handle_data(self, data: str) -> None:
        if self._hidden_by is None:
            self.parts.append(data)

    def _part(self, tag: str) -> None:
        if tag not in _INLINE:
            self.parts.append(" ")
