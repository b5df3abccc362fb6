"""The large maps of a model. Each is laid out once, in the background, and stored beside the vectors."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.documents import DocumentVectors
from w2v_core.analysis.graph import Graph
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.atlas import LISTED, Atlas, atlas_of, first_picture, graph_of
from w2v_core.analysis.maps.documents import DocumentNamer, drawn_documents
from w2v_core.analysis.maps.projection import FEWEST_WORDS, check_enough
from w2v_core.analysis.maps.regions import Namer, Region, Regions
from w2v_core.analysis.maps.tsne import Points
from w2v_core.analysis.maps.words import Lister, WordNamer, mapped_count
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.storage.integrity import has_index_file, index_file
from w2v_core.training.blending import Table
from w2v_core.workspace.entry import Entry

_TURN = threading.Lock()  # a layout uses every core


class Finished(NamedTuple):
    atlas: Atlas
    lists: Graph  # the usual list of neighbours of each point


@dataclass(frozen=True, eq=False)
class _Material:
    """All in memory, so that the model can be deleted while its map is laid out."""

    ids: NDArray[np.intp]
    vectors: Table
    name: Namer
    lists: Callable[[Table, Graph], Graph]


class Layout:
    """One map, as far as it has got. Everyone who asks for it shares this."""

    ids: NDArray[np.intp]  # of each point: a word's row, or a document's number
    points: Points  # until it is finished
    share: float  # done until then, and so under 1

    def __init__(self, entry: Entry, file: str, material: Callable[[], _Material]) -> None:
        assert entry.result is not None
        self._entry, self._path, self._material = entry, entry.result / file, material
        self._result: Future[Finished] = Future()
        if has_index_file(self._path):
            self.ids, finished = _read(self._path)
            self._result.set_result(finished)
        else:
            self._start()

    def finished(self, wait: float = 0) -> Finished | None:
        """None until it is. A failure is raised once, and the layout starts again."""
        try:
            return self._result.result(wait)
        except TimeoutError:
            return None
        except Exception:
            self._start()
            raise

    def _start(self) -> None:
        material, self._result = self._material(), Future()
        self.ids, self.points, self.share = material.ids, first_picture(material.vectors), 0
        threading.Thread(target=self._work, args=[material, self._result], daemon=True).start()

    def _work(self, material: _Material, result: Future[Finished]) -> None:
        try:
            if sys.platform == "linux":  # where this applies to one thread and those that it starts
                os.nice(10)  # the pages come first
            with _TURN, ThreadPoolExecutor(1) as beside:  # t-SNE leaves a core free
                self._entry.again()  # it may have been deleted while this waited
                lists = beside.submit(material.lists, material.vectors, graph := graph_of(material.vectors))
                atlas = atlas_of(material.vectors, graph, self.points, material.name, self._show)
                finished = Finished(atlas, lists.result())
            with suppress(OSError):  # on a full or read-only disk, the map lasts as long as this process
                self._entry.again()  # or it would be stored with another model of the same name
                index_file(self._path, lambda scratch: _write(scratch, self.ids, finished))
            result.set_result(finished)
        except Exception as error:
            result.set_exception(error)

    def _show(self, share: float, points: Points) -> None:
        self.points, self.share = points, share


@remembered(32, lambda entry: (entry.result, entry.created))
def of_words(entry: Entry) -> Layout:
    def material() -> _Material:
        model = entry.load()
        check_enough(count := mapped_count(model))
        vectors = model.unit_vectors(slice(count))
        return _Material(np.arange(count), vectors, WordNamer(model, vectors), lister_of(entry, Listing()).lists)

    entry.load()
    return Layout(entry, "word_map.npz", material)


@remembered(32, lambda entry, listing: (entry.version, listing))
def lister_of(entry: Entry, listing: Listing) -> Lister:
    return Lister.of(model := entry.load(), mapped_count(model), listing)


@remembered(8, lambda entry: (entry.result, entry.created))
def of_documents(entry: Entry) -> Layout:
    from w2v_core.workspace.evidence import evidence_of  # loads Arrow, which a map of words doesn't need

    def material() -> _Material:
        model, corpus = (evidence := evidence_of(entry)).model, evidence.corpus
        vectors = DocumentVectors(model, corpus).of_documents(documents := drawn_documents(corpus))
        longest = np.argsort(-np.diff(corpus.offsets)[documents], kind="stable")
        if len(kept := longest[np.count_nonzero(vectors, axis=1)[longest] > 0]) < FEWEST_WORDS:
            raise UserError(f"A map needs at least {FEWEST_WORDS} different documents, and this text has {len(kept)}.")
        return _Material(
            documents[kept], vectors[kept], DocumentNamer(model), lambda vectors, graph: graph.first(LISTED)
        )

    entry.load()
    return Layout(entry, "document_map.npz", material)


def _write(path: Path, ids: NDArray[np.intp], finished: Finished) -> None:
    atlas, lists = finished
    np.savez(
        path,
        ids=ids,
        points=atlas.points,
        kept=atlas.kept,
        rows=np.hstack([atlas.graph.rows, lists.rows]),
        cosines=np.hstack([atlas.graph.cosines, lists.cosines]),
        listed=lists.rows.shape[1],
        regions=np.frombuffer(msgspec.json.encode(atlas.regions.all), np.uint8),
        region_of=atlas.regions.of_point,
    )


def _read(path: Path) -> tuple[NDArray[np.intp], Finished]:
    with np.load(path) as stored:
        rows, cosines = (np.hsplit(stored[name], [-int(stored["listed"])]) for name in ("rows", "cosines"))
        graph, lists = map(Graph, rows, cosines)
        regions = Regions(msgspec.json.decode(stored["regions"].tobytes(), type=list[Region]), stored["region_of"])
        return stored["ids"], Finished(Atlas(stored["points"], graph, regions, float(stored["kept"])), lists)
