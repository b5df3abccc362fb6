"""The sheet of paper: its title, its fonts, and margins that grow to take in every label."""

import io
import re
import textwrap
import threading
import warnings
from contextlib import suppress
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from w2v_core.ui.printing import from_echarts, from_plotly, from_svg
from w2v_core.ui.printing.marks import INK, PIXELS_PER_INCH

PRINT_DPI = 300
_TITLE_LETTERS = 64  # in a line
_FONT = "DejaVu Sans"  # comes with Matplotlib
_STYLE: Any = {
    "font.size": 10,
    "text.parse_math": False,  # a $ in a word is a dollar
    "text.color": INK,
    "svg.fonttype": "none",  # so that words can be searched and edited
    "svg.hashsalt": "w2v",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LOCK = threading.Lock()  # Matplotlib's style is global


def printed(source: Any, title: str, byline: str, suffix: str) -> bytes:
    draw = from_echarts.draw if isinstance(source, dict) else from_svg.draw if isinstance(source, str) else None
    with _LOCK, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        (draw or from_plotly.draw)(figure := Figure(dpi=PIXELS_PER_INCH), source)
        lines = [
            figure.text(0, 1, textwrap.fill(text, _TITLE_LETTERS), va="bottom", **look)
            for text, look in ((byline, {"color": "#595959"}), (title, {"size": 12, "weight": "bold"}))
            if text
        ]
        _set_fonts(figure)
        _stack_above(figure, lines)
        tags: dict[str, Any] = {"Date": None, "Creator": None} if suffix == "svg" else {}
        figure.savefig(
            file := io.BytesIO(), format=suffix, dpi=PRINT_DPI, bbox_inches="tight", pad_inches=0.15, metadata=tags
        )
    return file.getvalue()


def _stack_above(figure: Figure, lines: list[Text]) -> None:
    for line in lines:
        line.set_in_layout(False)
    for line in lines:
        box = figure.get_tightbbox()
        line.set(position=np.divide((box.x0, box.y1 + 0.1), figure.get_size_inches()), in_layout=True)


def _set_fonts(figure: Figure) -> None:
    """For letters that the usual font lacks, any on this machine that has them."""
    texts = figure.findobj(Text)
    for text in texts:
        text.set_text(_NOT_IN_XML.sub("\ufffd", text.get_text()))
    families, missing = list[str](), {ord(letter) for text in texts for letter in text.get_text() if letter != "\n"}
    installed = sorted(font_manager.fontManager.ttflist, key=lambda one: (one.name != _FONT, "Sans" not in one.name))
    for font in installed:
        if missing and font.name not in families and "Last Resort" not in font.name:
            with suppress(OSError, RuntimeError):
                if (face := FT2Font(font.fname)).scalable and (found := set(filter(face.get_char_index, missing))):
                    families, missing = [*families, font.name], missing - found
    for text in texts:
        text.set_fontfamily([*families, "sans-serif"])
