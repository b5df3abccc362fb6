"""What the Data page shows of a corpus."""

import html

import numpy as np
import streamlit as st

from w2v_core.analysis.corpus_summary import Removed, removals
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.ui import colours
from w2v_core.ui.text import literal

_SHOWN_CHARACTERS = 6000
_SHOWN_TOKENS = 1000


def counts(vocabulary: Vocabulary) -> None:
    corpus = vocabulary.corpus
    figures = {
        "Documents": (corpus.documents, "Each row with text is one document."),
        "Rows skipped": (corpus.skipped, "Rows whose text is blank."),
        "Tokens": (corpus.tokens, "Running words after cleaning."),
        "Distinct words": (len(corpus.counts), "Different words, however rare."),
        "Vocabulary": (len(vocabulary), "The words that will get a vector."),
    }
    for cell, (label, (value, meaning)) in zip(st.columns(len(figures)), figures.items(), strict=True):
        cell.metric(label, f"{value:,}", help=meaning, border=True)


def phrases_note(vocabulary: Vocabulary) -> None:
    phrases = [word for word in vocabulary.words if "_" in word]
    examples = f", such as {', '.join(phrases[:10])}" if phrases else ""
    st.markdown(literal(f"Phrases in the vocabulary: {len(phrases):,}{examples}."))


def before_and_after(table: Table, vocabulary: Vocabulary) -> None:
    corpus = vocabulary.corpus
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input("Document", 1, corpus.documents, key=f"document_{corpus.key}", width=160)
        row = table.row(int(corpus.rows[number - 1]))
        text = row.pop(corpus.column)
        st.caption(
            literal("  ·  ".join(f"{name}: {cell[:40]}" for name, cell in list(row.items())[:6] if cell.strip()))
        )
    ids = corpus.document(number - 1)
    kept = np.isin(ids[:_SHOWN_TOKENS], vocabulary.ids)
    words = [html.escape(corpus.words[word_id]) for word_id in ids[:_SHOWN_TOKENS]]
    tokens = " ".join(word if keep else f"<s>{word}</s>" for word, keep in zip(words, kept, strict=True))
    before, after = st.columns(2)
    with before.card("Before", caption="As it stands in the file"):
        _passage(html.escape(text[:_SHOWN_CHARACTERS]), len(text) > _SHOWN_CHARACTERS)
    with after.card("After", caption="Struck-out words are not in the vocabulary"):
        _passage(tokens, len(ids) > _SHOWN_TOKENS)


def _passage(markup: str, cut: bool) -> None:
    st.html(f'<div class="w2v-passage" dir="auto">{markup}{" …" if cut else ""}</div>')


def zipf_chart(vocabulary: Vocabulary) -> None:
    corpus = vocabulary.corpus
    ids = np.unique(np.geomspace(1, len(corpus.counts), 400).round().astype(int)) - 1
    trained = vocabulary.by_corpus_id(vocabulary.counts * vocabulary.keep_chances)

    def line(name: str, colour: str, values: np.ndarray, width: int) -> dict[str, object]:
        points = [
            {"name": corpus.words[at], "value": [int(at) + 1, round(float(values[at]), 1)]} for at in ids if values[at]
        ]
        style = {"lineStyle": {"width": width}, "itemStyle": {"color": colour}, "showSymbol": False}
        return {"name": name, "type": "line", "data": points, **style}

    st.echarts_chart(
        {
            "legend": {"top": 0},
            "grid": {"left": 0, "right": 8, "top": 36, "bottom": 0},
            "tooltip": {"trigger": "axis", "formatter": "{b0}: rank {@[0]}, count {@[1]}"},
            "xAxis": {"type": "log", "name": "Rank of the word", "nameLocation": "middle", "nameGap": 28, "min": 1},
            "yAxis": {"type": "log", "name": "Occurrences", "nameLocation": "middle", "nameGap": 64},
            "series": [
                line("In the text", colours.GREY, corpus.counts, 2),
                line("Trained on in one epoch", colours.BLUE, trained, 4),
            ],
        },
        height=380,
        alt="Zipf plot: occurrences against rank, before and after removal",
    )


def removal_notes(vocabulary: Vocabulary) -> None:
    removed, tokens = removals(vocabulary), vocabulary.corpus.tokens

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
    st.markdown("\n\n".join([*notes, f"**Left to train on:** about {removed.trained_tokens:,} tokens in each epoch."]))
