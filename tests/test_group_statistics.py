"""The approximations behind the verdicts, held to brute force and to SciPy."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from w2v_core.analysis.groups.bias import Observed, bias_gap
from w2v_core.analysis.groups.design import Design
from w2v_core.analysis.groups.frequency import rate_interval
from w2v_core.analysis.groups.use_test import effect_of, p_values, q_values, statistic_of


def contrast_of(sides, strata):
    return Design.contrast(SimpleNamespace(sides=np.array(sides), strata=np.array(strata)), np.arange(len(sides)))


def deals(sides, strata, count, random):
    dealt = np.tile(sides, (count, 1))
    for stratum in np.unique(strata):
        dealt[:, strata == stratum] = random.permuted(dealt[:, strata == stratum], axis=1)
    return dealt


@pytest.mark.parametrize(("size", "second", "strata"), [(40, 20, 1), (300, 150, 1), (300, 30, 1), (200, 80, 4)])
def test_p_values_are_those_of_real_permutations_far_into_the_tail(size, second, strata):
    random = np.random.default_rng(size + second)
    strata, sides = np.arange(size) % strata, (np.arange(size) < second).astype(int)
    points = random.standard_t(4, (size, 16)) / np.arange(1, 17) ** 0.7 + random.normal(size=(4, 16))[strata]
    statistic = statistic_of(points.astype(np.float32), contrast_of(sides, strata))

    def less_means(values):
        return values - np.array([values[strata == one].mean(0) for one in strata])

    directions = less_means(less_means(points) / np.linalg.norm(less_means(points), axis=1, keepdims=True))
    assert statistic.value == pytest.approx(((sides @ directions) ** 2).sum(), rel=1e-3)
    null = ((deals(sides, strata, 60_000, random) @ directions) ** 2).sum(1)
    for chance, tolerance in ((0.1, 0.1), (0.01, 0.2), (0.001, 0.5)):
        (p,) = p_values([statistic._replace(value=np.quantile(null, 1 - chance))])
        assert p == pytest.approx(chance, rel=tolerance)


def test_q_values_are_scipys():
    p = np.random.default_rng(0).random(200) ** 4
    assert q_values(p) == pytest.approx(stats.false_discovery_control(p))


@pytest.mark.parametrize("size", [12, 500])
def test_the_effect_does_not_grow_with_noise(size):
    random, contrast = np.random.default_rng(0), contrast_of([0] * size + [1] * size, [0] * 2 * size)
    means = np.eye(30)[0], np.eye(30)[0] / 2 + np.eye(30)[1] * 0.75**0.5  # 60 degrees apart
    drawn = (np.repeat(means, size, 0) + random.normal(0, 0.3, (2 * size, 30)) for _ in range(100))
    assert np.mean([effect_of(points, contrast, 0) for points in drawn]) == pytest.approx(0.5, abs=0.04)


def test_the_p_value_of_a_weat_difference_is_that_of_real_permutations():
    random, size = np.random.default_rng(0), 300
    strata, sides = np.zeros(size, int), (np.arange(size) < 100).astype(int)
    documents = [np.flatnonzero(random.random(size) < 0.4) for _ in range(10)]
    habits = random.normal(0, 0.5, (size, 6))  # which all the words of a document share
    points = [random.normal(size=6) + habits[own] + random.normal(size=(len(own), 6)) for own in documents]

    def gap(dealt):
        words = [
            Observed(own, at, contrast_of(dealt[own], strata[own])) for own, at in zip(documents, points, strict=True)
        ]
        return bias_gap([words[:3], words[3:6], words[6:8], words[8:]])

    found = [gap(dealt) for dealt in deals(sides, strata, 600, random)]
    differences = np.abs([one.effect_sizes[1] - one.effect_sizes[0] for one in found])
    by_permutation = (differences[:, None] <= differences).mean(1)
    assert np.abs(by_permutation - [one.p_value for one in found]).mean() < 0.04
    assert 0.02 < np.mean([one.p_value < 0.05 for one in found]) < 0.07


def test_a_rate_has_poissons_interval_and_a_wider_one_in_bursts():
    lengths, counts = np.full(2000, 100), np.r_[np.ones(10), np.zeros(1990)]
    assert np.multiply(rate_interval(counts, lengths, 1), 200_000) == pytest.approx(
        [4.795, 18.390], abs=1e-3
    )  # Garwood
    random = np.random.default_rng(0)
    bursts = ((random.random(2000) < 0.015) * random.geometric(0.2, 2000) for _ in range(400))
    intervals = [rate_interval(one.astype(float), lengths, 9) for one in bursts]
    assert 0.93 < np.mean([low < 0.015 * 5 / 100 < high for low, high in intervals]) < 0.995
