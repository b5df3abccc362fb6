"""The tile step against the textbook model under autograd, on pairs listed by plain loops."""

import math
from collections import Counter

import numpy as np
import pytest
import torch

from tests.helpers import plan_from, topic_documents
from w2v_core.training.objective import Objective
from w2v_core.training.sampling import Sampler
from w2v_core.training.textbook import TextbookEngine, Word2Vec
from w2v_core.training.tiles import CENTRES, cut
from w2v_core.training.torch_engine import MAX_MOVE, TorchEngine

DOCUMENTS = [*topic_documents(3, 21), "ship", "bread butter", *topic_documents(2, 7)]
ARCHITECTURES = ["skipgram", "cbow"]


def batch(workspace, documents=DOCUMENTS, **settings):
    plan = plan_from(workspace, documents, **{"dim": 6, "window": 3, "sample": 0, **settings})
    sampler = Sampler(plan)
    tiles = cut(sampler.block(plan.trained), plan.settings, sampler)
    generator = torch.Generator().manual_seed(0)
    inputs, outputs = torch.randn(2, len(plan.vocabulary), plan.settings.dim, generator=generator) / 2
    return plan.settings, sampler, tiles, inputs, outputs


def textbook_gradients(settings, tiles, inputs, outputs):
    model, window = Word2Vec(inputs.clone(), outputs.clone()), settings.window
    total, examples = 0, 0
    for words, documents, noise in zip(tiles.words.tolist(), tiles.documents.tolist(), tiles.negatives, strict=True):
        # Each shared word takes each of the `negatives` places equally often.
        noise = torch.stack([noise.roll(shift)[: settings.negatives] for shift in range(len(noise))])
        for centre in range(window, window + CENTRES):
            contexts = [
                (words[place], sum(reach >= abs(place - centre) for reach in range(1, window + 1)) / window)
                for place in range(centre - window, centre + window + 1)
                if place != centre and documents[place] == documents[centre] >= 0
            ]
            if settings.architecture == "skipgram":
                cases = [([words[centre]], [1.0], word, chance) for word, chance in contexts]
            else:
                size = sum(chance for _, chance in contexts)
                cases = [([w for w, _ in contexts], [c / size for _, c in contexts], words[centre], 1)] * bool(size)
            for *example, weight in cases:
                total = total + weight * model(*(torch.tensor([part] * len(noise)) for part in example), noise).mean()
                examples += weight
    total.backward()
    return model.inputs.weight.grad, model.outputs.weight.grad, torch.tensor([total.item(), examples])


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("negatives", [1, 5])
def test_loss_and_gradients_equal_autograds(workspace, architecture, negatives):
    settings, _, tiles, inputs, outputs = batch(workspace, architecture=architecture, negatives=negatives)
    *ours, totals = Objective(settings, inputs.device).gradients(inputs, outputs, tiles)
    dense = [torch.zeros_like(inputs).index_add_(0, part.rows, part.values) for part in ours]
    torch.testing.assert_close(
        [*dense, totals], textbook_gradients(settings, tiles, inputs, outputs), atol=1e-4, rtol=1e-4
    )


@pytest.mark.parametrize(("architecture", "boost"), [("skipgram", 1), ("cbow", 4)])
def test_a_step_moves_each_row_against_its_summed_gradient_by_at_most_the_limit(workspace, architecture, boost):
    settings, sampler, tiles, inputs, outputs = batch(workspace, architecture=architecture)
    expected, clipped = [], []
    gradients = textbook_gradients(settings, tiles, inputs, outputs)
    for table, gradient, rate in zip((inputs, outputs), gradients, (0.03 * boost, 0.03), strict=False):
        expected.append(table - torch.renorm(rate * gradient, 2, 0, MAX_MOVE))
        clipped += ((rate * gradient).norm(dim=1) > MAX_MOVE).tolist()
    assert any(clipped) and not all(clipped)
    TorchEngine(inputs, outputs, settings, sampler).step(tiles, 0.03)
    torch.testing.assert_close([inputs, outputs], expected, atol=1e-5, rtol=1e-4)


def test_the_textbook_loss_is_the_formula():
    model = Word2Vec(torch.tensor([[1.0, 2.0], [0, 0]]), torch.tensor([[0.5, 0.25], [-1, 0]]))
    loss = model(torch.tensor([[0]]), torch.ones(1, 1), torch.tensor([0]), torch.tensor([[1, 0]]))
    assert loss.item() == pytest.approx(math.log(1 + math.e**-1) * 2 + math.log(1 + math.e))


def test_each_token_is_a_centre_once(workspace):
    settings, _, tiles, *_ = batch(workspace)
    real = tiles.documents[:, settings.window : -settings.window] >= 0
    counts = sorted(Counter(tiles.words[:, settings.window : -settings.window][real].tolist()).values())
    assert counts == sorted(Counter(" ".join(DOCUMENTS).split()).values())


def test_windows_never_cross_documents(workspace):
    settings, sampler, tiles, inputs, outputs = batch(workspace, ["a b", "c", "d e"], window=5)
    assert Objective(settings, inputs.device).totals(inputs, outputs, tiles)[1] == 4
    block = sampler.block(np.arange(3))
    given, _, target = TextbookEngine(inputs, outputs, settings, sampler).examples(block, torch.arange(5))
    assert sorted(zip(given[:, 0].tolist(), target.tolist(), strict=True)) == [(0, 1), (1, 0), (3, 4), (4, 3)]


def test_the_textbook_window_shrinks_evenly_on_both_sides(workspace):
    settings, sampler, _, inputs, outputs = batch(workspace, ["a b c d e f g"], window=3)
    engine = TextbookEngine(inputs, outputs, settings, sampler)
    _, _, target = engine.examples(sampler.block(np.arange(1)), torch.full((30_000,), 3))
    assert (torch.bincount(target) / 30_000).tolist() == pytest.approx([1 / 3, 2 / 3, 1, 0, 1, 2 / 3, 1 / 3], abs=0.01)


def test_noise_follows_count_to_the_three_quarters(workspace):
    sampler = Sampler(plan_from(workspace, ["a " * 256 + "b " * 81 + "c " * 16 + "d"]))
    shares = torch.bincount(sampler.noise(1000, 400).flatten()) / 400_000
    assert shares.tolist() == pytest.approx([0.64, 0.27, 0.08, 0.01], abs=0.003)


def test_subsampling_keeps_what_gensim_keeps_and_draws_afresh(workspace):
    from gensim.models import Word2Vec as Gensim

    text = "a " * 40_000 + "b " * 9000 + "c " * 100 + "rare"
    plan = plan_from(workspace, [text], sample=0.01, min_count=2)
    peer = Gensim(sample=0.01, min_count=2)
    peer.build_vocab([text.split()])
    expected = [peer.wv.get_vecattr(word, "sample_int") / 2**32 for word in "abc"]
    sampler = Sampler(plan)
    first, second = (torch.bincount(sampler.block(plan.trained).words).numpy() for _ in range(2))
    assert (first / plan.vocabulary.counts).tolist() == pytest.approx(expected, abs=0.015)
    assert first.tolist() != second.tolist()


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_step_needs_no_value_from_the_device(workspace, architecture):
    """Meta tensors have shapes but no values, so anything that would make the host wait for a GPU raises."""
    settings, sampler, tiles, inputs, outputs = batch(workspace, architecture=architecture)
    tiles = type(tiles)(*(part.to("meta") for part in (tiles.words, tiles.documents, tiles.negatives)))
    assert TorchEngine(inputs.to("meta"), outputs.to("meta"), settings, sampler).step(tiles, 0.05).is_meta
