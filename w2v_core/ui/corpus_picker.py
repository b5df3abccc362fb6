"""Choosing the text: the upload box, the stored files and the text column."""

import streamlit as st

from w2v_core.corpus import kaggle, sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.ui import state
from w2v_core.ui.model_picker import close_models
from w2v_core.ui.part_picker import choose_part, split_button
from w2v_core.ui.settings_form import chosen_values
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.uploads import on_disk
from w2v_core.workspace import corpora
from w2v_core.workspace.home import Workspace


def upload_box(workspace: Workspace) -> None:
    """Store an upload at once and make it the chosen text. The box then empties, which frees its memory."""
    uploads = st.session_state.setdefault("tables_uploaded", 0)
    upload = st.file_uploader(
        "Upload your text: a CSV, a workbook, JSON, Parquet or plain text",
        key=f"table_upload_{uploads}",
        help="One document in each row. It may be compressed as .zip, .gz, .bz2 or .xz.",
    )
    if upload is not None:
        with errors_shown(), st.spinner("Reading the file"), on_disk(upload) as path:
            state.remember("text", corpora.add_file(workspace, path).key)
            st.session_state["tables_uploaded"] += 1
            st.rerun()


def kaggle_button(workspace: Workspace) -> None:
    if workspace.host or any(table.name == kaggle.FILE for table in corpora.tables(workspace)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button("Get the plots from Kaggle", icon=":material/download:", help=kaggle.CREDIT)
        st.caption(kaggle.SIZE)
    if clicked:
        with errors_shown(), st.spinner("Downloading the plots. Stay on this page.", show_time=True):
            state.remember("text", corpora.add_kaggle_plots(workspace).key)
            st.rerun()


def choose_table(workspace: Workspace) -> Table:
    tables = {table.key: table for table in corpora.tables(workspace, lambda problem: st.warning(literal(problem)))}
    labels: dict[str, str] = {}
    for key, table in tables.items():
        labels[key] = f"{table.name} ({key[:6]})" if table.name in labels.values() else table.name
    key = state.select("Text", "text", {**labels, sample.KEY: f"Sample: {sample.NAME}"})
    if key in tables:
        return tables[key]
    with st.spinner("Reading the sample"):
        return corpora.sample_table(workspace)


def choose_column(table: Table) -> None:
    state.select("Text column", _column_key(table), {name: name for name in table.columns}, table.text_column)


def chosen_corpus(workspace: Workspace, table: Table) -> Corpus:
    """The chosen column as cleaned, or part of it. Draws the controls for a part and for a split."""
    column = state.remembered(_column_key(table))
    with st.spinner("Cleaning the text and counting its words", show_time=True):
        whole = corpora.corpus_of(workspace, table, column if column in table.columns else None, chosen_values())
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_part(table, whole)
        split_button(workspace, table, whole, part)
    with st.spinner("Picking out the documents"):
        corpus = corpora.part_of(workspace, table, whole, part)
    if part:
        only = f"Only {part.column} {part}: {corpus.documents:,} of {whole.documents:,} documents."
        st.markdown(f":primary[:material/filter_alt:] {literal(only)}")
    return corpus


def delete_button(workspace: Workspace, table: Table) -> None:
    if table.key == sample.KEY or not workspace.owns(table.folder):
        return
    with st.popover("Remove", icon=":material/delete:"):
        st.markdown(f"Remove the lab's copy of {literal(table.name)}? Models trained on it stay.")
        if st.button("Remove the file", type="primary"):
            with errors_shown():
                close_models()
                corpora.delete_table(workspace, table)
                st.rerun()


def _column_key(table: Table) -> str:
    return f"column_{table.key[:6]}"
