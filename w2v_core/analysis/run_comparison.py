"""How two runs differ, and whether their losses measure the same thing."""

from w2v_core.training.settings import Settings

# These change what is predicted, or from what. The others change only how well the same loss is brought down.
_DEFINE_THE_LOSS = {
    "tokens",
    "language",
    "lemmas",
    "keep_case",
    "phrases",
    "remove_stop_words",
    "min_documents",
    "min_count",
    "sample",
    "sample_rule",
    "architecture",
    "window",
    "window_decay",
    "negatives",
    "noise_exponent",
}


def differing_settings(runs: list[Settings]) -> list[str]:
    return [one.name for one in Settings.settings() if len({getattr(run, one.name) for run in runs}) > 1]


def unrankable_settings(runs: list[Settings]) -> list[str]:
    """A held-out loss is also of one draw of noise words, and of the first stage alone."""
    others = ("shared_negatives", "device", "blend", "spelling")
    return incomparable_settings(runs) + [name for name in differing_settings(runs) if name in others]


def incomparable_settings(runs: list[Settings]) -> list[str]:
    return [name for name in differing_settings(runs) if name in _DEFINE_THE_LOSS]
