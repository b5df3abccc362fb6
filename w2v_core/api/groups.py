"""Which words two groups of a model's documents use differently, and which are simply more frequent in one."""

from collections.abc import Iterable, Iterator, Sequence

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.groups.cautions import cautions_on
from w2v_core.analysis.groups.design import FEWEST_DOCUMENTS
from w2v_core.analysis.groups.portraits import portraits_of
from w2v_core.analysis.groups.survey import Survey, Tested
from w2v_core.analysis.passages import Passage, passages_at
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.grouping import AboutGroups, TwoGroups
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.texts import PartLike
from w2v_core.api.usage import all_found, phrases_in
from w2v_core.caching import remembered
from w2v_core.corpus.grouping import Sides
from w2v_core.results import Result
from w2v_core.workspace.evidence import evidence_of
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.surveys import survey_of

__all__ = ["FEWEST_DOCUMENTS"]

MOST_PORTRAYED = 50
_MOST_ASKED = 1000
_LISTED = 5  # neighbours and contexts
_PASSAGES = 4
_T = 2.09  # Student's, for the jackknife's twenty parts


class Difference(Result):
    """Each list has an item for each group."""

    word: str
    effect: float | None  # 0 for the same surroundings, about 1 for unrelated ones
    q: float | None  # the false discovery rate at which it would be named; None if it is too rare to test
    differs: bool
    counts: list[int]
    documents: list[int]
    per_million: list[float]
    frequency_ratio: float | None  # the second group's over the first's, with the held column fixed
    frequency_q: float | None
    effect_low: float | None = None  # of its 95% interval. This and the rest only for the first words of a long list.
    effect_high: float | None = None
    neighbours: list[list[str]] | None = None
    contexts: list[list[str]] | None = None
    passages: list[list[Passage]] | None = None
    cautions: list[str] | None = None


class Differences(AboutGroups):
    tested: int
    found: int
    words: list[Difference]
    more_frequent: list[list[Difference]]  # in each group, with no difference found in their use
    more_frequent_and_different: list[list[str]]
    _tested: list[Tested]

    def rows(self) -> Iterator[dict[str, object]]:
        """Every word that was looked at, with a column for each group's figures."""
        tokens, paired = [group.tokens for group in self.groups], ("counts", "documents", "per_million")
        for one in (_figures(tokens, one) for one in self._tested):
            yield {key: value for key, value in one.items() if key not in paired} | {
                f"{key} in {name}": value
                for key in paired
                for name, value in zip((group.name for group in self.groups), one[key], strict=True)
            }


@verb
def differences(
    model: Ref,
    by: str | None = None,
    *,
    at: float | None = None,
    values: Sides = (),
    parts: Sequence[PartLike] = (),
    part: PartLike = None,
    hold: str | None = None,
    unit: str | None = None,
    words: Words | None = None,
    k: int = 10,
    page: int = 1,
    names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Differences:
    """The words that two groups of a model's documents use differently, by falling effect; or just the given `words`.

    The groups are chosen `by` a column: before `at` and from it on, or one for each of the `values`. Or they are any
    `parts`. One value or part stands against the rest. A `part` narrows both groups, and with `hold` documents are
    compared only with those that are alike in that column. Those with the same value in the `unit` column count as
    one; by default any column of a few dozen sources is taken for that, and "document" takes none.
    """
    check_count("k", k)
    check_count("page", page)
    evidence = evidence_of(entry_of(model, workspace))
    two = TwoGroups.of(evidence, by, at, values, parts, part, hold, unit)
    typed = [] if words is None else phrases_in(words, _MOST_ASKED)
    asked = all_found(evidence, typed, on_note) if typed else {}
    survey = survey_of(evidence.table, two.design, bool(names))
    everything = _in_order(list(survey.words.values()))
    tested = [one for one in everything if one.q is not None]
    listed = _in_order(survey.asked(asked)) if asked else tested[(page - 1) * k : page * k]
    for one in listed:
        if one.q is None:
            on_note(f'"{one.word}" is too rare to test: that takes {FEWEST_DOCUMENTS} documents in each group.')
    if tested and not listed:
        on_note(f"The last page is {-(-len(tested) // k):,}.")
    frequent = [_more_frequent(everything, side) for side in (0, 1)]
    only_frequent = [[one for one in some if not one.differs] for some in frequent]
    return Differences(
        **two.about,
        tested=len(tested),
        found=sum(one.differs for one in tested),
        words=[
            _portrayed(two, survey, one, asked.get(one.word), bool(names))
            if at < MOST_PORTRAYED
            else _figures(two.design.tokens, one)
            for at, one in enumerate(listed)
        ],
        more_frequent=[[_figures(two.design.tokens, one) for one in some[:k]] for some in only_frequent],
        more_frequent_and_different=[[one.word for one in some if one.differs][:k] for some in frequent],
        _tested=everything,
    )


def _in_order(words: list[Tested]) -> list[Tested]:
    return sorted(words, key=lambda one: (not one.differs, one.q is None, -(one.effect or 0)))


def _more_frequent(words: list[Tested], side: int) -> list[Tested]:
    ratios = {one: one.keyness.ratio ** (2 * side - 1) for one in words if one.keyness and one.frequency_differs}
    return sorted((one for one, ratio in ratios.items() if ratio > 1), key=lambda one: -ratios[one])


def _figures(tokens: Iterable[int], one: Tested) -> Difference:
    return Difference(
        word=one.word,
        effect=one.effect,
        q=one.q,
        differs=one.differs,
        counts=list(one.counts),
        documents=list(one.documents),
        per_million=[1e6 * count / int(size) for count, size in zip(one.counts, tokens, strict=True)],
        frequency_ratio=one.keyness.ratio if one.keyness else None,
        frequency_q=one.frequency_q,
    )


@remembered(200, lambda two, survey, one, places, names: (two, one.word, one.q, names))
def _portrayed(two: TwoGroups, survey: Survey, one: Tested, places: Places | None, names: bool) -> Difference:
    evidence, corpus = two.evidence, two.evidence.corpus
    places = Places.of_word(corpus, corpus.word_ids[one.word]) if places is None else places
    both = portraits_of(evidence.features, evidence.maps, two.design.groups, places, _LISTED, names=names)
    error = survey.effect_error(places)
    reach = None if error is None or one.effect is None else (one.effect - _T * error, one.effect + _T * error)
    return Difference(
        **_figures(two.design.tokens, one),
        effect_low=reach and max(0, reach[0]),
        effect_high=reach and reach[1],
        neighbours=[portrait.neighbours for portrait in both],
        contexts=[portrait.contexts[:_LISTED] for portrait in both],
        passages=[list(passages_at(evidence.table, corpus, portrait.typical[:_PASSAGES])) for portrait in both],
        cautions=cautions_on(survey, one, places, two.columns) if one.differs else [],
    )
