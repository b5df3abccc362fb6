"""Explaining a stored model's missing word from what the workspace knows of its origin."""

from w2v_core.analysis.lookup import Missing, explain_missing
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.storage import intact
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.pretrained import cut_short


def why_missing(workspace: Workspace, entry: Entry, model: Model, word: str) -> Missing:
    word = word.strip('"“”') or word
    if entry.kind != "trained":
        return explain_missing(model, word, cut_short=cut_short(entry))
    folder = workspace.located(workspace.corpora / entry.record["corpus"]["key"])
    vocabulary = Vocabulary(Corpus(folder), entry.settings) if intact(folder) else None
    return explain_missing(model, word, vocabulary)
