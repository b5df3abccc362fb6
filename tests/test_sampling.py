"""Both samplers, PyTorch's and the compiled one, against the same expectations."""

import numpy as np
import pytest
import torch
from gensim.models import Word2Vec

from tests.helpers import letters, plan_from
from w2v_core.training.fused.engine import FusedEngine
from w2v_core.training.sampling import Sampler
from w2v_core.training.tiles import cut


@pytest.fixture(params=["torch", "fused"])
def tiler(request, workspace):
    """Gives a plan, and a function that draws one epoch's tiles."""

    def tiler(documents, **settings):
        plan = plan_from(workspace, documents, **{"dim": 2, "window": 3, "sample": 0, **settings})
        sampler = Sampler(plan)
        if request.param == "torch":
            return plan, lambda: cut(sampler.block(plan.trained), plan.settings, sampler)
        engine = FusedEngine(*torch.zeros(2, len(plan.vocabulary), 2), plan.settings, sampler)
        return plan, lambda: engine.tiles([plan.trained])[0]

    return tiler


def centres(tiles):
    return tiles.words[:, 3:-3][tiles.documents[:, 3:-3] >= 0]


@pytest.mark.parametrize("tokens", [31, 32, 33, 200])
def test_each_token_is_a_centre_once_between_its_own_neighbours(tiler, tokens):
    words = [letters(at) for at in range(tokens)]  # so a word's row is its place in the text
    tiles = tiler([" ".join(words[at : at + 10]) for at in range(0, tokens, 10)])[1]()
    assert sorted(centres(tiles).tolist()) == list(range(tokens))
    places = tiles.words[:, 3:4] + torch.arange(-3, 19)
    real = (places >= 0) & (places < tokens)
    assert tiles.words[real].tolist() == places[real].tolist()
    assert tiles.documents.tolist() == torch.where(real, places // 10, -1).tolist()
    assert tokens < 200 or tiles.words[:, 3].tolist() != sorted(tiles.words[:, 3].tolist())


@pytest.mark.parametrize(("exponent", "weights"), [(0.75, [64, 27, 8, 1]), (0, [1, 1, 1, 1]), (1, [256, 81, 16, 1])])
def test_noise_follows_the_counts_to_the_exponent(tiler, exponent, weights):
    _, draw = tiler(["a " * 256 + "b " * 81 + "c " * 16 + "d"], noise_exponent=exponent, shared_negatives=256)
    noise = torch.cat([draw().negatives for _ in range(50)]).flatten()
    assert (torch.bincount(noise) / len(noise)).tolist() == pytest.approx(np.divide(weights, sum(weights)), abs=0.004)


def test_subsampling_keeps_what_gensim_keeps_and_draws_afresh(tiler):
    text = "a " * 40_000 + "b " * 9000 + "c " * 100 + "rare"
    plan, draw = tiler([text], sample=0.01, min_count=2)
    peer = Word2Vec(sample=0.01, min_count=2)
    peer.build_vocab([text.split()])
    expected = [peer.wv.get_vecattr(word, "sample_int") / 2**32 for word in "abc"]
    first, second = (torch.bincount(centres(draw())).numpy() for _ in range(2))
    assert (first / plan.vocabulary.counts).tolist() == pytest.approx(expected, abs=0.015)
    assert first.tolist() != second.tolist()
