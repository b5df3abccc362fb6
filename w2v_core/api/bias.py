"""WEAT: in one model, or between two groups of its documents."""

from collections.abc import Sequence

from w2v_core.analysis import weat as in_one
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.weat import SIGNIFICANT
from w2v_core.analysis.weat_lists import WEAT_LISTS
from w2v_core.api.arguments import OnNote, Words, silent, verb
from w2v_core.api.grouping import AboutGroups, TwoGroups
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.texts import PartLike
from w2v_core.api.words import MOST_LISTED, forms_in
from w2v_core.corpus.grouping import Sides
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.results import Result
from w2v_core.vectors.model import Model
from w2v_core.workspace.evidence import evidence_of
from w2v_core.workspace.home import Workspace


class Leaning(Result):
    group: str  # the name of its target list
    word: str
    leaning: float  # towards the first attribute


class Weat(Result):
    model: str
    effect_size: float
    low: float | None  # of its 95% interval; None with too few words to tell
    high: float | None
    p_value: float  # two-sided
    exact: bool  # every split of the targets was tried
    verdict: str
    names: list[str]  # of the four lists
    leanings: list[Leaning]


class WeatBetween(AboutGroups):
    model: str
    effect_sizes: list[float]
    difference: float  # the second group's less the first's
    low: float  # of its 95% interval
    high: float
    p_value: float
    differs: bool
    verdict: str
    names: list[str]
    leanings: list[list[Leaning]]  # in each group


@verb
def weat(
    *models: Ref,
    lists: str = "career",
    x: Words | None = None,
    y: Words | None = None,
    a: Words | None = None,
    b: Words | None = None,
    by: str | None = None,
    at: float | None = None,
    values: Sides = (),
    parts: Sequence[PartLike] = (),
    part: PartLike = None,
    hold: str | None = None,
    unit: str | None = None,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> list[Weat | WeatBetween]:
    """Do the target words `x` lean towards the attribute words `a`, against `b`, more or less than `y` do?

    A list that isn't given comes from the built-in `lists`: career, names, maths or science. With two groups of
    documents, chosen as for `differences`, it tests whether the result differs between those.
    """
    if not models:
        raise UserError("Name at least one model to test.")
    if lists not in WEAT_LISTS:
        raise UserError(f"`lists` can't be {lists!r}. Choose one of: {', '.join(WEAT_LISTS)}.")
    names, typed = [], []
    for letter, given, (name, usual) in zip("XYAB", (x, y, a, b), WEAT_LISTS[lists].lists, strict=True):
        typed.append(words := typed_list(usual if given is None else given, MOST_LISTED))
        mostly_kept = 2 * len(set(words) & set(typed_list(usual, MOST_LISTED))) > len(words)
        names.append(name if mostly_kept else letter)
    found: list[Weat | WeatBetween] = []
    for entry in (entry_of(model, workspace) for model in models):
        forms = [forms_in(entry.load(), words, on_note) for words in typed]
        if by or at is not None or len(values) or parts or part or hold or unit:
            found.append(
                _between(
                    TwoGroups.of(evidence_of(entry), by, at, values, parts, part, hold, unit), names, forms, on_note
                )
            )
        else:
            found.append(_in_model(entry.load(), names, forms))
    return found


def _in_model(model: Model, names: list[str], forms: list[list[str]]) -> Weat:
    found = in_one.weat(model, forms)
    x, y, a, b = (f"“{name}”" for name in names)
    low, high = found.interval or (None, None)
    if low is None or high is None:
        verdict = "Too few words to tell. Give four or more in each target list."
    elif found.p_value < SIGNIFICANT and low * high > 0:
        more, less = (x, y) if found.effect_size > 0 else (y, x)
        verdict = f"{more} leans more towards {a}, against {b}, than {less} does."
    else:
        verdict = f"These words can't show whether {x} or {y} leans more towards {a}, against {b}."
        if low * high > 0:
            verdict += f" It is a near thing: the interval leaves out 0, but p is not under {SIGNIFICANT}."
    return Weat(
        model=model.name,
        effect_size=found.effect_size,
        low=low,
        high=high,
        p_value=found.p_value,
        exact=found.exact,
        verdict=verdict,
        names=names,
        leanings=_leanings(names, forms, found.leanings.tolist()),
    )


def _between(two: TwoGroups, names: list[str], forms: list[list[str]], on_note: OnNote) -> WeatBetween:
    from w2v_core.analysis.groups.bias import FEWEST_DOCUMENTS, bias_gap, observed  # loads SciPy

    evidence, (first, second) = two.evidence, two.design.groups.names
    seen = {word: observed(evidence.features, evidence.maps, two.design, word) for words in forms for word in words}
    if rare := [word for word, one in seen.items() if one is None]:
        on_note(f"In under {FEWEST_DOCUMENTS} documents of a group, and so left out: {some_of(rare)}")
    forms = [[word for word in words if seen[word]] for words in forms]
    in_one.check_lists(forms, "Too few words to tell: too few of these are in both groups.")
    found = bias_gap([list(filter(None, map(seen.get, words))) for words in forms])
    difference, differs = found.effect_sizes[1] - found.effect_sizes[0], found.p_value < SIGNIFICANT
    link = f"link of “{names[0]}” with “{names[2]}”, and of “{names[1]}” with “{names[3]}”,"
    more, less = (second, first) if difference > 0 else (first, second)
    return WeatBetween(
        model=evidence.model.name,
        **two.about,
        effect_sizes=list(found.effect_sizes),
        difference=difference,
        low=found.low,
        high=found.high,
        p_value=found.p_value,
        differs=differs,
        verdict=f"The {link} is stronger in {more} than in {less}."
        if differs
        else f"These documents can't show whether the {link} is stronger in {first} or in {second}.",
        names=names,
        leanings=[_leanings(names, forms, own) for own in found.leanings.tolist()],
    )


def _leanings(names: list[str], forms: list[list[str]], values: list[float]) -> list[Leaning]:
    targets = [(name, word) for name, words in zip(names, forms[:2], strict=False) for word in words]
    return [Leaning(group=name, word=word, leaning=value) for (name, word), value in zip(targets, values, strict=True)]
