"""A pin as HTML. It may have come in someone's pack, so only what can't run or fetch anything is let through."""

import re
from base64 import b64encode
from html import escape

import nh3
from markdown_it import MarkdownIt

from w2v_core.reports.pin import Block, Medium, Pin

_TEXT = {"p", "div", "span", "section", "header", "blockquote", "cite", "ul", "li", "br", "bdi", "mark", "small"}
_TAGS = {
    *_TEXT,
    "b",
    "i",
    "s",
    "em",
    "strong",
    "code",
    "table",
    "caption",
    "colgroup",
    "col",
    "tbody",
    "tr",
    "td",
    "th",
}
_CLEANER = nh3.Cleaner(
    tags={*_TAGS, "svg", "line", "polyline"},
    attributes={
        "*": {"class", "style", "dir", "title", "data-label", "role", "aria-label", "aria-hidden"},
        "svg": {"viewBox", "preserveAspectRatio"},
        "line": {"x1", "y1", "x2", "y2"},
        "polyline": {"points"},
    },
    attribute_filter=lambda tag, name, value: (
        " ".join(re.findall(r"\bw2v-[\w-]+", value)) if name == "class" else value
    ),
    filter_style_properties={"width", "height", "color", "background-color", "border-color", "--across", "--tall"},
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def markup_of(pin: Pin) -> str:
    return "".join(map(_block, pin.blocks))


def _block(block: Block) -> str:
    if block.medium is Medium.MARKDOWN:
        return _CLEANER.clean(_MARKDOWN.render(block.content))
    if block.medium is Medium.HTML:
        return f'<div class="w2v-block">{_CLEANER.clean(block.content)}</div>'
    # A browser runs no script in an image, and fetches nothing for it.
    svg = block.medium is Medium.SVG
    data = f"svg+xml;base64,{b64encode(block.content.encode()).decode()}" if svg else f"png;base64,{block.content}"
    return f'<img class="w2v-figure" src="data:image/{escape(data)}" alt="{escape(block.title)}">'
