"""How a file is read: what the user chose, or what the lab guessed."""

import codecs

from msgspec import Struct

from w2v_core.errors import UserError

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
NO_SEPARATOR = "none"  # each line is a document
# Those that are guessed. Any other that Python knows can be named.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western, Windows",
    "mac-roman": "Western, old Mac",
    "cp850": "Western, DOS",
    "cp1250": "Central European, Windows",
    "iso8859-2": "Central European, ISO",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic, Windows",
    "koi8-r": "Cyrillic, KOI8",
    "cp866": "Cyrillic, DOS",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, GB",
    "big5hkscs": "Chinese, Big5",
    "cp932": "Japanese, Shift JIS",
    "euc_jis_2004": "Japanese, EUC",
    "cp949": "Korean",
}


class Reading(Struct, frozen=True):
    """In a choice, None leaves it to the lab. In what was used, None means that the format has no such thing."""

    encoding: str | None = None
    separator: str | None = None  # by its name, if it has one
    header: bool | None = None
    sheet: str | None = None

    @classmethod
    def checked(
        cls, encoding: object = None, separator: object = None, header: object = None, sheet: object = None
    ) -> "Reading":
        if header is not None and not isinstance(header, bool):
            raise UserError(f"`header` can't be {header!r}. Choose True or False.")
        if separator is not None:
            separator = separator_name("\t" if separator == "\\t" else str(separator).lower())
            if separator not in (*SEPARATORS, NO_SEPARATOR) and (len(separator) != 1 or separator in '"\r\n'):
                raise UserError(f"`separator` is one character, or one of: {', '.join(SEPARATORS)}, {NO_SEPARATOR}.")
        return cls(
            None if encoding is None else encoding_named(str(encoding)),
            separator,
            header,
            None if sheet is None else str(sheet),
        )

    def __str__(self) -> str:
        parts = [
            self.encoding and f"encoding {self.encoding}",
            self.separator and f"separator {self.separator}",
            self.sheet and f'sheet "{self.sheet}"',
            None if self.header is None else "with a header" if self.header else "no header",
        ]
        return ", ".join(filter(None, parts))


def separator_name(character: str) -> str:
    return next((name for name, one in SEPARATORS.items() if one == character), character)


def encoding_named(name: str) -> str:
    try:
        "".encode(name).decode(name)  # refuses a codec that is not for text
        return {"utf-8-sig": "utf-8", "ascii": "utf-8"}.get(found := codecs.lookup(name).name, found)
    except (LookupError, ValueError):
        raise UserError(f'There is no encoding "{name[:40]}". Choose one such as utf-8, cp1252 or mac-roman.') from None
