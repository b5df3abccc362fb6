"""What the Data page shows of a corpus."""

import html

import streamlit as st

from w2v_core.api import Inspection, Removed
from w2v_core.ui import charts, colours, keys, sheet
from w2v_core.ui.text import literal

_SHOWN_CHARACTERS = 6000
_SHOWN_TOKENS = 1000


def counts(found: Inspection) -> None:
    figures = {
        "Documents": (found.documents, "Each row with text, or each text file, is one document."),
        "Duplicates": (found.duplicates, "Documents with the very same tokens as an earlier one."),
        "Rows skipped": (found.skipped, "Rows whose text is blank."),
        "Tokens": (found.tokens, "Running words after cleaning."),
        "Distinct words": (found.distinct_words, "Different words, however rare."),
        "Vocabulary": (found.vocabulary, "The words that will get a vector."),
    }
    row = st.container(horizontal=True, key=keys.box("counts"))
    for label, (value, meaning) in figures.items():
        row.metric(label, f"{value:,}", help=meaning, border=True)
    sheet.keep_text(" · ".join(f"{label}: **{value:,}**" for label, (value, _) in figures.items()))


def phrases_note(found: Inspection) -> None:
    if (phrases := found.phrases()) is None:
        return
    examples = f", such as {', '.join(phrases[:10])}" if phrases else ""
    st.markdown(literal(f"Phrases in the vocabulary: {len(phrases):,}{examples}."))


def before_and_after(found: Inspection) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input("Document", 1, found.documents, key=f"document_{found.documents}", width=160)
        text, cells, words = found.document(number - 1, _SHOWN_TOKENS + 1)
        st.caption(
            literal("  ·  ".join(f"{name}: {cell[:40]}" for name, cell in list(cells.items())[:6] if cell.strip()))
        )
    tokens = " ".join(html.escape(word) if kept else f"<s>{html.escape(word)}</s>" for word, kept in words)
    before, after = st.columns(2)
    with before.card("Before"):
        st.caption("As it stands in the file")
        _passage(html.escape(text[:_SHOWN_CHARACTERS]), len(text) > _SHOWN_CHARACTERS)
    with after.card("After"):
        st.caption("Struck-out words are not in the vocabulary")
        _passage(tokens, len(words) > _SHOWN_TOKENS)


def _passage(markup: str, cut: bool) -> None:
    st.html(f'<div class="w2v-passage" dir="auto" tabindex="0">{markup}{" …" if cut else ""}</div>')


def zipf_chart(found: Inspection, name: str) -> None:
    words = found.frequencies(400)

    def line(name: str, colour: str, counts: list[float], width: int) -> dict[str, object]:
        points = [
            {"name": one.word, "value": [one.rank, round(y, 1)]} for one, y in zip(words, counts, strict=True) if y
        ]
        style = {"lineStyle": {"width": width}, "itemStyle": {"color": colour}, "showSymbol": False}
        return {"name": name, "type": "line", "data": points, **style}

    charts.show(
        {
            "legend": {"top": 0},
            "grid": {"left": 0, "right": 8, "top": 36, "bottom": 0},
            "tooltip": {"trigger": "axis", "formatter": "{b0}: rank {@[0]}, count {@[1]}"},
            "xAxis": {"type": "log", "name": "Rank of the word", "nameLocation": "middle", "nameGap": 28, "min": 1},
            "yAxis": {"type": "log", "name": "Occurrences", "nameLocation": "middle", "nameGap": 64},
            "series": [
                line("In the text", colours.GREY, [one.in_text for one in words], 2),
                line("Trained on in one epoch", colours.BLUE, [one.trained for one in words], 4),
            ],
        },
        f"Zipf plot of {name}: occurrences against rank",
        "zipf",
        380,
    )


def removal_notes(found: Inspection) -> None:
    removed, tokens = found.removals, found.tokens

    def dropped(what: str, part: Removed) -> str:
        if not part.words:
            return f"**{what}** removes no words."
        examples = ", ".join(f"*{literal(word)}*" for word in part.examples)
        words = f"{part.words:,} words, such as {examples}" if part.words > len(part.examples) else examples
        return f"**{what}** removes {words}: {part.tokens / tokens:.1%} of the tokens."

    notes = [dropped("The minimum count", removed.too_rare)]
    if removed.too_local.words:
        notes.append(dropped("The minimum of documents", removed.too_local))
    if removed.stop_words.words:
        notes.append(dropped("The list of stop words", removed.stop_words))
    shares = zip(removed.kept_shares, removed.thinned.examples, strict=True)
    kept = ", ".join(f"{share:.0%} of *{literal(word)}*" for share, word in shares)
    notes.append(
        f"**Subsampling** skips {removed.thinned.tokens / tokens:.1%} of the tokens, chosen afresh in each epoch."
        + (f" It keeps {kept}." if kept else "")
    )
    sheet.say("\n\n".join([*notes, f"**Left to train on:** about {removed.trained_tokens:,} tokens in each epoch."]))
