import csv
import inspect
from pathlib import Path

import numpy as np
import pytest
import torch
from gensim.test.utils import datapath
from scipy.stats import spearmanr
from torch.nn.functional import cross_entropy

import w2v_core
from tests.helpers import TOPICS, corpus_from, in_gensim, store, topic_documents, wait_for
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import api
from w2v_core.analysis.diagnosis import diagnose
from w2v_core.analysis.scoring.scorecard import whole_wordsim
from w2v_core.lessons import experiments, transfer
from w2v_core.lessons.coverage import coverage
from w2v_core.lessons.examples import FOX, Window, noise_chances
from w2v_core.lessons.network import CORPUS, Example, Network, replay, softmax
from w2v_core.lessons.representations import counted, one_hot
from w2v_core.lessons.source import source_of
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.training.textbook import Word2Vec
from w2v_core.ui.learn.heat import signed
from w2v_core.workspace import corpora, models
from w2v_core.workspace.entry import Entry

WORDS = ["a", "cat", "chased", "climbed", "dog", "saw", "the", "tree"]
CAT = Example(("cat",), "climbed")


def by_autograd(given, negatives=None):
    start = Network.of(CORPUS)
    wi, wo = (torch.tensor(matrix, requires_grad=True) for matrix in (start.wi, start.wo))
    rows, target = [WORDS.index(word) for word in given], torch.tensor(3)
    if negatives is None:
        loss = cross_entropy(wi[rows].mean(0) @ wo, target)
        loss.backward()
        return loss.item(), wi.grad.numpy(), wo.grad.numpy()
    engine, noise = Word2Vec(wi.detach(), wo.detach().T), torch.tensor([[WORDS.index(word) for word in negatives]])
    loss = engine(torch.tensor([rows]), torch.full((1, len(rows)), 1 / len(rows)), target[None], noise).sum()
    loss.backward()
    return loss.item(), engine.inputs.weight.grad.numpy(), engine.outputs.weight.grad.numpy().T


def test_the_published_softmax():
    scores = [0.100934, -0.309331, -0.122361, -0.151399, 0.143463, -0.051262, -0.079686, 0.112928]
    published = [0.143073, 0.094925, 0.114441, 0.111166, 0.149289, 0.122874, 0.119431, 0.144800]
    assert softmax(np.array(scores)) == pytest.approx(published, abs=1e-6)


@pytest.mark.parametrize("negatives", [None, ["the", "dog", "the"]])
@pytest.mark.parametrize("given", [("cat",), ("cat", "tree")])
def test_gradients_equal_autograds(given, negatives):
    start = Network.of(CORPUS)
    assert (start.words, start.wi.shape, start.wo.shape) == (WORDS, (8, 3), (3, 8))
    step, (loss, to_wi, to_wo) = start.step(Example(given, "climbed"), 0.3, negatives), by_autograd(given, negatives)
    assert step.losses.sum() == pytest.approx(loss)
    np.testing.assert_allclose(step.after.wi, start.wi - 0.3 * to_wi, atol=1e-12)
    np.testing.assert_allclose(step.after.wo, start.wo - 0.3 * to_wo, atol=1e-12)


@pytest.mark.parametrize(("architecture", "given"), [("skipgram", ["cat"]), ("cbow", ["cat", "tree"])])
def test_the_gradients_on_the_page_are_autograds(architecture, given):
    page = markup(open_page("learn", lesson="3", part="weights", architecture=architecture))
    _, to_wi, to_wo = by_autograd(given)
    for shown, gradient in zip(page.split("<caption>gradient")[1:], (to_wi, to_wo.T), strict=True):
        cells = [cell.rpartition(">")[2] for cell in shown.partition("</table>")[0].split("</td>")[:-1]]
        assert cells == [signed(x, 3) if x else "" for x in gradient.ravel()]


def test_the_longest_run_at_the_highest_rate_stays_finite():
    start = Network.of(CORPUS)
    moves = [([Example(("cat",), word)], 1.0) for word in WORDS] * 37
    for last in (replay(start, moves)[-1], replay(start, [(start.examples(cbow=False), 0.2)] * 300)[-1]):
        assert np.isfinite(last.step(CAT, 1).losses).all()


def test_stepping_and_two_visitors():
    def progress(app):
        return next(part.value for part in app.markdown if part.value.startswith("Step "))

    first, second = open_page("learn", lesson="3"), open_page("learn", lesson="3")
    start = progress(first)
    assert f"{np.exp(-by_autograd(['cat'])[0]):.3f}" in start
    assert progress(rerun(labelled(first.button, "Step").click())).startswith("Step 1")
    assert progress(rerun(second)) == start
    assert progress(rerun(labelled(first.button, "Undo").click())) == start


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"lesson": "3", "toy": " "}, "two different words"),
        ({"lesson": "3", "toy": "cat cat"}, "two different words"),
        ({"lesson": "3", "toy": "cat\ndog"}, "two different words"),
        ({"lesson": "3", "toy": "cat dog " * 2000}, "Shorten it"),
        ({"lesson": "3", "toy": "cat dog " * 20_000}, "Use at most 50,000"),
        ({"lesson": "2", "sentence": "fox"}, "needs 2 to 30 words"),
        ({"lesson": "1", "trio": "ship"}, "at least two words"),
    ],
    ids=range(7),
)
def test_a_corpus_that_cannot_be_drawn_gets_a_clear_message(trained, query, message):
    assert message in plain(open_page("learn", **query).error)


def test_the_context_of_jumped():
    words = FOX.split()
    assert [words[at] for at in Window(words, 4, frozenset(), 2).context] == ["brown", "fox", "over", "the"]
    assert [words[at] for at in Window(words, 4, frozenset([0, 6]), 2).context] == ["brown", "fox", "over", "lazy"]
    assert sum(len(Window(words, at, frozenset(), 2).context) for at in range(9)) == 30
    assert noise_chances(np.array([16, 81]), 0.75) == pytest.approx([8 / 35, 27 / 35])


def test_counts_and_coverage_by_hand(workspace):
    corpus = corpus_from(workspace, ["a b c a", "b c zebra"])
    model = store("abc", "abc", np.eye(3))
    assert counted(model, corpus, ["a", "b"], 1, weighted=False).rows.tolist() == [[0, 1, 1], [1, 0, 2]]
    assert one_hot(model, ["a", "b"]).cosines == {(0, 1): 0}
    found = coverage(model, corpus)
    assert (found.words, found.tokens, found.missing) == (3 / 4, 6 / 7, [("zebra", 1)])


def test_a_pair_with_an_unknown_word_gets_the_median():
    pairs = [
        line.lower().split() for line in Path(datapath("wordsim353.tsv")).read_text().splitlines() if line[0] != "#"
    ]
    words = sorted({word for pair in pairs[:100] for word in pair[:2]})
    peer = in_gensim(store("some", words, np.random.default_rng(0).standard_normal((len(words), 9))))
    cosines = np.array([peer.similarity(a, b) if a in peer and b in peer else np.nan for a, b, _ in pairs])
    expected = spearmanr(np.nan_to_num(cosines, nan=np.nanmedian(cosines)), [float(pair[2]) for pair in pairs])
    assert whole_wordsim(w2v_core.load("some")) == pytest.approx(expected.statistic, abs=2e-3)


def test_the_code_shown_is_the_engines():
    assert source_of("Word2Vec") == inspect.getsource(Word2Vec).rstrip()


@pytest.mark.parametrize(
    ("losses", "held_out", "changes", "title"),
    [
        ([3.4, 2.7, 2.6, 2.5, 2.5, 2.4], None, {}, "It looks healthy"),
        ([4.0, 4.0, 4.0, 3.9, 3.5, 2.6], None, {"lr": 1}, "The learning rate is too high"),
        ([4.2, 4.1, 3.8, 3.5, 3.4, 3.4], None, {"lr": 0.0005}, "It has hardly learned"),
        ([3.2, 2.5, 2.2, 2.0, 1.9, 1.8], [3.2, 2.9, 3.1, 3.4, 3.6, 3.7], {}, "It is learning the text by heart"),
        ([3.4, 2.7, 2.6, 2.5, 2.5, 2.4], None, {"sample": 0}, "Frequent words take most of the effort"),
    ],
)
def test_a_diagnosis_from_the_curves(losses, held_out, changes, title):
    curve = [Progress(at, (at + 1) / 6, 1, 1, loss, held_out and held_out[at]) for at, loss in enumerate(losses)]
    assert [finding.title for finding in diagnose(Settings.among(changes), 10**6, curve)] == [title]


def test_train_gives_the_diagnosis(trained):
    assert "There is little text" in plain(open_page("train").markdown)


def test_transfer_learns_a_planted_label_and_not_a_random_one(tmp_path, workspace):
    chance = np.random.default_rng(0)
    rows = [[TOPICS[at % 4][0], chance.choice(["x", "y"]), text] for at, text in enumerate(topic_documents())]
    with (path := tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Genre", "Coin", "Plot"], *rows])
    w2v_core.train(path, name="m", dim=16, epochs=5, sample=0, device="cpu")
    table, corpus = corpora.text_behind(models.find(workspace, "m"))
    assert transfer.label_columns(table, corpus) == ["Genre", "Coin"]
    for column, lowest, highest in (("Genre", 0.95, 1), ("Coin", 0.4, 0.6)):
        curves = transfer.learning_curves(table, corpus, column, [w2v_core.load("m")], lambda share: None)
        assert all(lowest <= folds[-1].mean() <= highest for _, folds in curves.accuracy)


def test_every_lesson_works_on_a_fresh_install_and_leaves_no_model(workspace):
    def shown(button=None, **query):
        app = open_page("learn", **query)
        if button:
            app = rerun(labelled(app.button, button).click())
        wait_for(lambda: not any(Entry(workspace, folder).active for folder in workspace.lessons.glob("*/")))
        app = rerun(app)
        assert not app.error
        return plain([*app.markdown, *app.caption, *app.warning]) + markup(app)

    assert "army, navy" in shown(lesson="1")
    assert "brown, fox, over, the" in shown(lesson="2")
    assert "less work" in shown(lesson="4")
    assert "of the negatives" in shown(lesson="4", topic="chances")
    assert "of the text" in shown(lesson="6")
    assert "Guessing gets **0.50**" in shown("Measure it", lesson="6", question="transfer")
    assert "in 2 senses" in shown(lesson="7")
    assert "stand near **suffrage" in shown(lesson="7", vectors="uses")
    assert "still there in the neighbours" in shown(lesson="8", step="recover")
    assert "read from its file" in shown(lesson="4", topic="code")
    broken = shown("Run it", lesson="5", experiment="rate")
    assert "tenth is **higher**" in broken and "The learning rate is too high" in broken
    (healthy,) = api.lessons.sample_material(workspace).runs([experiments.HEALTHY])
    assert api.diagnose(healthy)[0].severity == "healthy"
    assert w2v_core.list_models() == []
