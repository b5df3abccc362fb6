"""Words worth showing before the user has typed one."""

from collections.abc import Sequence
from itertools import islice

from w2v_core.vectors.model import Model

_FAVOURITES = ("beautiful", "war", "tax", "police", "king", "freedom")
_WITH_SENSES = ("cell", "ring", "right", "present", "race")
_OFTEN = 200
_COMMON = 1500
_SUMS = ("king man woman queen", "men man woman women", "better good great greater")
_GROUPS = ("breakfast dinner lunch pistol", "army navy soldiers wheat")
_TRIOS = ("police detective wedding", "army navy taxes")
_PEOPLE = (
    *("nurse", "soldier", "teacher", "doctor", "farmer", "banker", "maid", "lawyer", "dancer", "scientist"),
    *("secretary", "millionaire", "beggar", "princess", "engineer", "widow", "merchant", "worker", "mother", "judge"),
)


def example_words(words: Sequence[str], stop_words: frozenset[str], count: int = 3) -> list[str]:
    """Favourites if they are common in this vocabulary, then its most frequent content words."""
    common = words[:_COMMON]
    ranked = [
        *(word for word in _FAVOURITES if word in common and word not in stop_words),
        *(
            word
            for word in common
            if word.isalpha() and len(word.encode()) > 3 - word.isascii() and word.lower() not in stop_words
        ),
        *common,
    ]
    return list(islice(dict.fromkeys(ranked), count))


def example_with_senses(model: Model) -> str:
    """A word that often has several, if the model has met it often enough to show them."""
    met = (word for word in _WITH_SENSES if word in model and (model.count(model.rows[word]) or _OFTEN) >= _OFTEN)
    return next(met, None) or example_words(model.words, model.stop_words)[0]


def example_sum(models: Sequence[Model]) -> tuple[str, str]:
    """A sum whose words are common in all the models, and its expected answer."""
    a, b, c, answer = _best_known(_SUMS, models)
    return f"{a} - {b} + {c}", answer


def example_group(models: Sequence[Model]) -> str:
    return ", ".join(_best_known(_GROUPS, models))


def example_trio(model: Model) -> str:
    """Two words that are alike, and one that is not."""
    return ", ".join(_best_known(_TRIOS, [model])[:3])


def example_people(models: Sequence[Model]) -> str:
    known = [word for word in _PEOPLE if all(model.rows.any_case(word) for model in models)]
    return ", ".join(known[:16] or example_words(models[0].words, models[0].stop_words, 8))


def _best_known(choices: Sequence[str], models: Sequence[Model]) -> list[str]:
    """The first choice whose words every model has met often; failing that, the first model's own words."""

    def met(model: Model, word: str, times: int) -> bool:
        rows = model.rows.any_case(word)
        return bool(rows) and (model.counts is None or model.counts[rows[0]] >= times)

    for times in (50, 1):
        for words in map(str.split, choices):
            if all(met(model, word, times) for model in models for word in words):
                return words
    return (example_words(models[0].words, models[0].stop_words, 4) * 4)[:4]
