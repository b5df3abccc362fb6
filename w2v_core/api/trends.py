"""A word through time, or across the values of any column."""

from collections.abc import Iterator
from itertools import zip_longest
from math import isfinite
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.association import axis_of
from w2v_core.analysis.concordance import Places
from w2v_core.analysis.groups.names import capitalised_counts
from w2v_core.analysis.groups.periods import Rate, along, rates_in, sense_shares
from w2v_core.analysis.groups.portraits import Portrait, portraits_of
from w2v_core.analysis.passages import Passage, passages_at
from w2v_core.analysis.senses import MOST_USES, senses_of
from w2v_core.analysis.use_clusters import MOST_CLUSTERS
from w2v_core.api.analogies import pairs_in
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.texts import PartLike, part_from
from w2v_core.api.usage import all_found, phrases_in
from w2v_core.api.words import form_in
from w2v_core.corpus.grouping import Grouping, by_step
from w2v_core.corpus.metadata import year_column
from w2v_core.corpus.parts import documents_meeting
from w2v_core.corpus.records import Part
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.columns import column_of
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace

_MOST_WORDS = 8
_MOST_VALUES = 30
_PASSAGES = 4
_A_NAME = "mostly a name"


class Period(Result):
    word: str
    group: float | str  # the number at which it starts, or its value
    label: str
    documents: int  # all of the period's
    tokens: int
    count: int
    documents_with_word: int
    per_million: float
    low: float  # of the 95% interval
    high: float
    too_little_text: bool  # to say anything of this word
    neighbours: list[str]  # none, if it is in too few documents
    contexts: list[str]  # that stand near it here more than in the other periods
    passages: list[Passage]
    caution: str | None  # why it has no neighbours, or why they may mislead
    senses: list[float] | None  # the share of each
    closeness: float | None = None
    closeness_low: float | None = None
    closeness_high: float | None = None


class Trend(list[Period]):
    by: str
    step: float | None  # None for a column of values
    senses: dict[str, list[list[str]]]  # for each word, its senses' typical words
    towards: list[str]  # what closeness is to: a word, or the two ends of an axis

    def rows(self) -> Iterator[dict[str, object]]:
        """For a spreadsheet: without passages, and with a column for each sense."""
        ends, most = ("", "_low", "_high") if self.towards else (), max(map(len, self.senses.values()))
        for one in self:
            row = {key: x for key, x in one.items() if key not in ("passages", "senses") and "closeness" not in key}
            row |= {f"closeness{end}": one.get(f"closeness{end}") for end in ends}
            for at, words, share in zip_longest(range(1, most + 1), self.senses[one.word], one.senses or []):
                row |= {f"sense_{at}": words and words[:3], f"sense_{at}_share": share}
            yield row


@verb
def trend(
    model: Ref,
    words: Words,
    by: str | None = None,
    *,
    step: float | None = None,
    near: str | None = None,
    axis: str | None = None,
    senses: int | None = None,
    part: PartLike = None,
    k: int = 5,
    names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Trend:
    """A row for each word in each period: its frequency, `k` neighbours, and the share of each of its senses.

    A column of numbers or dates is cut every `step`; by default it is that of the years. The rows can also hold how
    `near` the word is to another, or its place on an `axis` such as "he - she".
    """
    check_count("k", k)
    if senses is not None:
        check_count("senses", senses, 1, MOST_CLUSTERS)
    entry = entry_of(model, workspace)
    evidence, found = evidence_of(entry), Trend()
    found.by = _column(evidence, by)
    groups, found.step = _periods(evidence, found.by, step, part_from(part), on_note)
    direction, found.towards = _direction(entry, near, axis, on_note)
    found.senses = {}
    typed = phrases_in(words, _MOST_WORDS)
    for word, places in all_found(evidence, typed, on_note).items():
        clusters = senses_of(
            evidence.features, evidence.maps, places.without_copies(evidence.corpus).thinned(MOST_USES), senses
        )
        found.senses[word] = [one.words for one in clusters]
        shares = sense_shares(groups, [one.places for one in clusters])
        found += _rows(evidence, groups, word, places, shares, direction, k, bool(names))
    return found


def _column(evidence: Evidence, by: str | None) -> str:
    others = [name for name in evidence.table.columns if name != evidence.corpus.column]
    if not others:
        raise UserError(f"The text of {evidence.model.name} has no other column, such as a year, to follow a word by.")
    if (name := by or year_column(others)) is None:
        raise UserError(f"No column is named as a year or a date. Give `by`, one of: {', '.join(others[:30])}.")
    return evidence.table.column(name)


def _periods(
    evidence: Evidence, by: str, step: float | None, part: Part | None, on_note: OnNote
) -> tuple[Grouping, float | None]:
    table, corpus = evidence.table, evidence.corpus
    if step is not None and not (isinstance(step, Real) and isfinite(step) and step > 0):
        raise UserError(f"`step` can't be {step!r}. Choose a number above 0, such as 10 for decades.")
    kept = np.diff(corpus.offsets) > 0
    if part:
        kept &= np.isin(np.arange(corpus.documents), documents_meeting(part, table, corpus))
    if not kept.any():
        raise UserError("No document meets the filter. Widen it.")
    if not isinstance(column := column_of(table, corpus, by), Grouping):
        numbers = np.where(kept, column, np.nan)
        groups, step = by_step(numbers if np.isfinite(numbers).any() else column, step)
    elif step is None:
        groups = column
    else:
        raise UserError(f'"{by}" does not hold numbers or dates, so it takes no `step`.')
    if blank := np.count_nonzero(kept & (groups.labels < 0)):
        on_note(f"Documents with no {by} are left out: {blank:,}.")
    if not (filled := np.flatnonzero(sizes := (groups := groups.only(kept)).totals())).size:
        raise UserError(f"None of these documents has a {by}. Choose another column, or more documents.")
    if step is None:
        if len(filled) > _MOST_VALUES:
            on_note(f"Of the {len(filled):,} values of {by}, these are the {_MOST_VALUES} with most documents.")
        filled = filled[np.argsort(-sizes[filled], kind="stable")][:_MOST_VALUES]
    return groups.taken(filled), step


def _direction(
    entry: Entry, near: str | None, axis: str | None, on_note: OnNote
) -> tuple[NDArray[np.float32] | None, list[str]]:
    if near and axis:
        raise UserError("Give only one of `near` and `axis`.")
    if near:
        form = form_in(entry, near, on_note)
        return entry.load().units_of([form])[0] - evidence_of(entry).maps.common, [form]
    if axis:
        pairs = pairs_in(entry, axis, on_note)
        return axis_of(entry.load(), pairs).astype(np.float32), list(pairs[0])
    return None, []


def _rows(
    evidence: Evidence,
    groups: Grouping,
    word: str,
    places: Places,
    shares: list[list[float] | None],
    direction: NDArray[np.float32] | None,
    k: int,
    names: bool,
) -> Iterator[Period]:
    corpus = evidence.corpus
    portraits = portraits_of(evidence.features, evidence.maps, groups.without_copies(corpus), places, k, names=names)
    documents, tokens = groups.totals().tolist(), groups.totals(np.diff(corpus.offsets)).tolist()
    as_name = groups.totals(capitalised_counts(evidence.table, corpus, word))
    for at, rate in enumerate(rates_in(corpus, groups, places)):
        closeness, low, high = (direction is not None and along(portraits[at].points, direction)) or (None, None, None)
        caution = _caution(rate, portraits[at], int(as_name[at]))
        yield Period(
            word=word,
            group=groups.names[at] if groups.starts is None else groups.starts[at],
            label=groups.names[at],
            documents=documents[at],
            tokens=tokens[at],
            count=rate.uses,
            documents_with_word=rate.having,
            per_million=1e6 * rate.uses / tokens[at],
            low=1e6 * rate.low,
            high=1e6 * rate.high,
            too_little_text=rate.too_little_text,
            neighbours=portraits[at].neighbours,
            contexts=portraits[at].contexts[:k],
            passages=list(passages_at(evidence.table, corpus, portraits[at].typical[:_PASSAGES])),
            caution=caution,
            senses=None if caution == _A_NAME else shares[at],
            closeness=closeness,
            closeness_low=low,
            closeness_high=high,
        )


def _caution(rate: Rate, portrait: Portrait, as_name: int) -> str | None:
    if rate.too_little_text:
        return "too little text to tell"
    if not rate.uses:
        return "not used"
    if as_name > rate.uses / 2:
        return _A_NAME
    return None if portrait.neighbours else "too few uses for neighbours"
