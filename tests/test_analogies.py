import json
from itertools import combinations
from statistics import mean, stdev

import numpy as np
import pytest
from gensim.test.utils import datapath

import w2v_core
from tests.helpers import in_gensim, letters, store, w2v
from w2v_core import UserError
from w2v_core.analysis.analogy import Term, by_fit, parse_sum, solve
from w2v_core.analysis.association import along_axis, parse_pairs
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.weat import weat

WORDS = [letters(number) for number in range(300)]


@pytest.fixture
def model():
    return store("random", WORDS, np.random.default_rng(0).standard_normal((300, 10)) * np.arange(1, 301)[:, None])


@pytest.mark.parametrize(
    "text",
    [
        "king - man + woman",
        "king-man+woman",
        " king − man + woman = ?",
        "+king -man +woman",
        "king – man + woman",
        "man:king::woman:?",
        "man is to king as woman is to what?",
    ],
)
def test_a_sum_as_people_type_it(text):
    assert parse_sum(text, lambda word: False) == [(1, "king"), (-1, "man"), (1, "woman")]


def test_phrases_and_known_hyphens_stay_whole():
    assert parse_sum("new york - well-known", {"well-known"}.__contains__) == [(1, "new york"), (-1, "well-known")]
    assert parse_pairs("he-she, old man - well-known", lambda word: True) == [("he", "she"), ("old man", "well-known")]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no word"), ("a -", "ends in a sign"), ("a + - b", "Two signs"), ("a+" * 20 + "a", "at most")],
)
def test_a_bad_sum_is_explained(text, message):
    with pytest.raises(UserError, match=message):
        parse_sum(text, lambda word: False)


def test_answers_and_ranks_equal_gensims(model):
    peer, (a, b, c) = in_gensim(model), WORDS[:3]
    theirs = peer.most_similar([a, c], [b], topn=40)
    ours = json.loads(w2v("analogy", "random", f"{a} - {b} + {c}", "-k", 40, "--json").stdout)
    assert [row["word"] for row in ours] == [word for word, _ in theirs]
    assert [row["similarity"] for row in ours] == pytest.approx([cosine for _, cosine in theirs], abs=1e-6)
    terms = [Term(1, a), Term(-1, b), Term(1, c)]
    assert solve(model, terms, 1, Listing(), expected=theirs[32][0]).expected_rank == 33
    assert solve(model, terms, 1, Listing(), expected=a).expected_rank is None
    unbarred = np.argsort(-peer.most_similar([a, c], [b], topn=None))
    assert [one.word for one in solve(model, terms, 50, Listing(), inputs=True).nearest] == [
        WORDS[at] for at in unbarred[:50]
    ]
    with pytest.raises(UserError, match="cancel out"):
        w2v_core.analogy("random", f"{a} - {a}")


def test_the_odd_one_out_is_gensims(model):
    for start in range(0, 50, 5):
        assert by_fit(model, WORDS[start : start + 5])[0].word == in_gensim(model).doesnt_match(
            WORDS[start : start + 5]
        )


def test_axes_and_weat_by_hand():
    points = {"a": (1, 0), "b": (0, 2), "x1": (5, 0), "x2": (4, 3), "x3": (3, 4), "y1": (12, 5), "y2": (0, 1)}
    model = store("hand", points, points.values())
    assert along_axis(model, [("b", "a")], ["x1", "x2"]) == pytest.approx([0.5**0.5, 0.2 * 0.5**0.5])
    leanings = [1, 4 / 5 - 3 / 5, 3 / 5 - 4 / 5, 12 / 13 - 5 / 13, -1]  # cosine with a, less cosine with b
    found = weat(model, [["x1", "x2", "x3"], ["y1", "y2"], ["a"], ["b"]])
    assert found.effect_size == pytest.approx((mean(leanings[:3]) - mean(leanings[3:])) / stdev(leanings))
    assert sum(sum(three) > 0.999 for three in combinations(leanings, 3)) == 3
    assert (found.p_value, found.exact) == (pytest.approx(2 * 3 / 10), True)
    with pytest.raises(UserError, match="too few"):
        weat(model, [["x1"], ["y1", "y2"], ["a"], ["b"]])


def test_weat_says_the_same_with_its_lists_swapped_and_knows_when_they_are_too_short():
    angles = {f"x{at}": 5 * at for at in range(5)} | {f"y{at}": 90 - 5 * at for at in range(5)} | {"a": 0, "b": 90}
    store("hand", angles, [(np.cos(angle), np.sin(angle)) for angle in np.radians(list(angles.values()))])

    def tested(count, first="x", second="y"):
        x, y = ([f"{letter}{at}" for at in range(count)] for letter in (first, second))
        return w2v_core.weat("hand", x=x, y=y, a="a", b="b")[0]

    for short in (tested(3), tested(3, "y", "x")):
        assert abs(short.effect_size) > 1.8 and short.verdict.startswith("Too few words to tell") and short.low is None
    found, swapped = tested(5), tested(5, "y", "x")
    assert found.p_value == swapped.p_value == pytest.approx(2 / 252)
    assert found.verdict.startswith("“X” leans more") and swapped.verdict.startswith("“Y” leans more")
    assert 0 < found.low <= found.effect_size <= found.high <= 2 and swapped.high < 0


def test_weat_is_mostly_silent_on_random_lists(model):
    random = np.random.default_rng(0)
    lists = (dict(zip("xyab", random.choice(WORDS, (4, 6), replace=False).tolist(), strict=True)) for _ in range(100))
    assert sum("can't show" in w2v_core.weat("random", **one)[0].verdict for one in lists) >= 91


def test_googlenews_gives_the_published_analogy_and_effect_sizes(real_data):
    w2v_core.import_vectors(real_data / "googlenews-sample.bin.gz", name="news")
    assert w2v_core.analogy("news", "king - man + woman")[0] == {
        "word": "queen",
        "similarity": pytest.approx(0.7118, abs=1e-4),
    }
    sizes = []
    for lists in ("names", "science"):
        (found,) = json.loads(w2v("weat", "news", "--lists", lists, "--json").stdout)
        sizes.append(round(found["effect_size"], 2))
    assert sizes == [1.89, 1.24]  # Caliskan, Bryson and Narayanan's, for word2vec


def test_the_scorecard_equals_gensims_and_all_models_sit_the_same_test(tmp_path):
    with open(datapath("questions-words.txt")) as file:
        questions = [line.split() for line in file if line[0] != ":"][::40]
    with open(datapath("simlex999.txt")) as first, open(datapath("wordsim353.tsv")) as second:
        pairs = [line.split()[:2] for line in [*first, *second] if line[0] != "#"]
    words = list(dict.fromkeys(word for item in [*questions, *pairs[::2]] for word in item))
    words += [word.upper() for word in words[::7] if not word.isupper()] + [letters(n) for n in range(1000)]
    vectors = dict(zip(words, np.random.default_rng(0).standard_normal((len(words), 20)), strict=True))
    for a, b, c, d in questions:
        vectors[d] = vectors[b] - vectors[a] + vectors[c]
        vectors[d] *= 4.5 / np.linalg.norm(vectors[d])
    peer = in_gensim(store("all", words, vectors.values()))

    ours = {row["test"]: row for row in w2v_core.evaluate("all")}
    for test, file in (("wordsim353", "wordsim353.tsv"), ("simlex999", "simlex999.txt")):
        _, spearman, unknown = peer.evaluate_word_pairs(datapath(file))
        assert (ours[test]["score"], ours[test]["coverage"]) == pytest.approx(
            (spearman[0], 1 - unknown / 100), abs=1e-4
        )
    score, sections = peer.evaluate_word_analogies(datapath("questions-words.txt"))
    assert 0.01 < score == pytest.approx(ours["analogies"]["score"])
    for section in sections[:-1]:
        row, right = ours[f"analogies/{section['section']}"], len(section["correct"])
        assert (row["items"], round(row["score"] * row["items"])) == (right + len(section["incorrect"]), right)

    dropped = {word.lower() for word in words[::9]}
    kept = [word for word in words if word.lower() not in dropped]
    store("fewer", kept, [vectors[word] for word in kept])
    both = json.loads(w2v("evaluate", "all", "fewer", "--json").stdout)
    for whole, fewer in zip(both[:3], both[17:20], strict=True):
        assert (whole["score"], whole["items"]) == (fewer["score"], fewer["items"])
        assert whole["coverage"] > fewer["coverage"] == pytest.approx(fewer["items"] / fewer["total"])


def test_a_model_that_knows_no_test_word_has_no_score(model):
    assert {(row["score"], row["coverage"]) for row in w2v_core.evaluate("random")} == {(None, 0)}
