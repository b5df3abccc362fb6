"""A text in two groups, with known differences planted in it."""

import numpy as np
import pandas as pd

import w2v_core
from tests.helpers import letters

TOPICS = [[letters(100 * topic + at) for at in range(12)] for topic in range(8)]
GROUPS = {"by": "side", "values": ["a", "b"]}


def plain_texts(count=800, seed=0):
    """Four stretches each, of one topic's words. Some of those are commoner than others."""
    random, chances = np.random.default_rng(seed), np.arange(16, 4, -1) / 126
    return [
        [str(word) for topic in random.integers(8, size=4) for word in random.choice(TOPICS[topic], 14, p=chances)]
        for _ in range(count)
    ]


def put(text, word, topic, random):
    """In the middle of a stretch of its own."""
    stretch = [str(one) for one in random.choice(TOPICS[topic], 12)]
    text += [*stretch[:6], word, *stretch[6:]]


def planted_table():
    """Even rows are side a and the years before 1950. What is planted:

    cell     is among topic 0 in a, and topic 1 in b
    steady   is among topic 2 in both, and four times as frequent in b
    Sky      is a name among topic 3 in a tenth of b, and elsewhere a word among topic 4
    stated   is among topic 5, but in half of a stands in a set phrase
    ledger   is among topic 6, but in b one author puts it among topic 7
    saloon   is among topic 0 in westerns and topic 5 in other genres; most westerns are in a
    """
    random, rows = np.random.default_rng(1), []
    for at, text in enumerate(plain_texts()):
        late, western = at % 2, random.random() < (0.8, 0.2)[at % 2]
        author = "Ames" if late and at % 32 == 1 else f"Writer {random.integers(30)}"
        if random.random() < 0.3:
            put(text, "cell", late, random)
        if random.random() < (0.1, 0.4)[late]:
            put(text, "steady", 2, random)
        if late and random.random() < 0.1:
            put(text, "Sky", 3, random)
        elif random.random() < (0.5, 0.1)[late]:
            put(text, "sky", 4, random)
        if not late and random.random() < 0.3:
            text[:0] = ["as", "stated", "within", "yonder", "gazette"]
        elif random.random() < 0.3:
            put(text, "stated", 5, random)
        if author == "Ames" or random.random() < 0.06:
            put(text, "ledger", 7 if author == "Ames" else 6, random)
        if random.random() < 0.6:
            put(text, "saloon", 0 if western else 5, random)
        year = 1910 + 40 * late + at // 2 % 40
        rows.append([f"Film {at}", "ab"[late], year, "Western" if western else "Other", author, " ".join(text)])
    return pd.DataFrame(rows, columns=["title", "side", "year", "genre", "author", "text"])


def trained_on(table, name="m", **options):
    settings = {"dim": 24, "epochs": 5, "sample": 0, "device": "cpu", "language": "en"} | options
    return w2v_core.train(table, name=name, column="text", **settings).name
