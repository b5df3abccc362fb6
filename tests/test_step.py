"""The tile step against the textbook model under autograd, on pairs listed by plain loops."""

import math

import numpy as np
import pytest
import torch

from tests.helpers import plan_from, topic_documents
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.objective import Objective
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import CENTRES
from w2v_core.training.textbook import TextbookEngine, Word2Vec
from w2v_core.training.tiles import cut, window_band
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


def test_windows_never_cross_documents(workspace):
    settings, sampler, tiles, inputs, outputs = batch(workspace, ["a b", "c", "d e"], window=5)
    assert Objective(settings, inputs.device).totals(inputs, outputs, tiles)[1] == 4
    block = sampler.block(np.arange(3))
    given, _, target = TextbookEngine(inputs, outputs, settings, sampler).examples(block, torch.arange(5))
    assert sorted(zip(given[:, 0].tolist(), target.tolist(), strict=True)) == [(0, 1), (1, 0), (3, 4), (4, 3)]


@pytest.mark.parametrize(("decay", "chances"), [(1, [1, 2 / 3, 1 / 3]), (0, [1, 1, 1]), (2, [1, 4 / 9, 1 / 9])])
def test_the_window_fades_evenly_on_both_sides(workspace, decay, chances):
    settings, sampler, _, inputs, outputs = batch(workspace, ["a b c d e f g"], window=3, window_decay=decay)
    expected = [*reversed(chances), 0, *chances]
    assert window_band(settings)[0, :8].tolist() == pytest.approx([*expected, 0])
    engine = TextbookEngine(inputs, outputs, settings, sampler)
    _, _, target = engine.examples(sampler.block(np.arange(1)), torch.full((30_000,), 3))
    assert (torch.bincount(target) / 30_000).tolist() == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_step_needs_no_value_from_the_device(workspace, architecture):
    """Meta tensors have shapes but no values, so anything that would make the host wait for a GPU raises."""
    settings, sampler, tiles, inputs, outputs = batch(workspace, architecture=architecture)
    tiles = type(tiles)(*(part.to("meta") for part in (tiles.words, tiles.documents, tiles.negatives)))
    assert TorchEngine(inputs.to("meta"), outputs.to("meta"), settings, sampler).step(tiles, 0.05).is_meta


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_stepping_through_fixed_buffers_gives_the_same_tables(workspace, monkeypatch, architecture):
    """All of the CUDA engine but the recording, which only a GPU can do."""

    def record(work):
        work()  # as the warm-up does
        return work

    monkeypatch.setattr("w2v_core.training.graph_engine.record", record)
    results = []
    for kind in (TorchEngine, GraphEngine):
        settings, sampler, _, inputs, outputs = batch(workspace, architecture=architecture, batch_size=32)
        reports = list(kind(inputs, outputs, settings, sampler).learn(np.arange(len(DOCUMENTS) - 1), (0.05, 0.01)))
        results.append([inputs, outputs, *(report.totals for report in reports)])
    assert len(reports) == 3  # two full batches and a short one
    torch.testing.assert_close(*results)
