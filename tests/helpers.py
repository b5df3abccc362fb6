import csv
import os
import random
import shlex
import signal
import struct
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
import pytest

import w2v_core
from w2v_core.corpus.readers.layout import Contents
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table, write_table
from w2v_core.storage.integrity import Seal
from w2v_core.training.defaults import choose_settings
from w2v_core.training.devices import Devices, Found, Proof
from w2v_core.training.plan import Plan
from w2v_core.training.settings import Device
from w2v_core.workspace import corpora

ROOT = Path(__file__).resolve().parents[1]
TOPICS = [
    ["beautiful", "lovely", "gorgeous", "pretty", "charming", "elegant"],
    ["police", "detective", "arrest", "crime", "jail", "thief"],
    ["ship", "sailor", "harbour", "storm", "anchor", "deck"],
    ["bread", "butter", "cheese", "soup", "kitchen", "oven"],
]


def topic_documents(count=400, length=25):
    """Each document draws on one topic, so a word's true neighbours are the rest of its topic."""
    chance = random.Random(0)
    return [" ".join(chance.choices([*TOPICS[at % len(TOPICS)], "the", "and"], k=length)) for at in range(count)]


def topic_purity(model):
    """The share of each word's five nearest words, by NumPy alone, that are from its topic."""
    words = [word for topic in TOPICS for word in topic]
    unit = model.unit_vectors([model.rows[word] for word in words])
    nearest = (-(unit @ unit.T)).argsort(1)[:, 1:6]
    return sum(other // 6 == at // 6 for at, row in enumerate(nearest) for other in row) / nearest.size


def write_csv(path, documents):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([1900 + at % 100, f"Film {at}", text] for at, text in enumerate(documents))
        csv.writer(file).writerows([["Year", "Title", "Plot"], *rows])
    return path


def corpus_from(workspace, documents, **settings):
    folder = workspace.tables / uuid.uuid4().hex
    folder.mkdir(parents=True)
    write_table(folder, "test", Contents(["Plot"], [[text] for text in documents], []), sha256="")
    Seal(folder).make()
    return corpora.corpus_of(workspace, Table(folder), None, Cleaning.among(settings))


def trusted(*gpus):
    """Devices as if each had been proved."""
    present = [Device(one) for one in [*gpus, "cpu"]]
    return Devices({one: Found(one) for one in present}, dict.fromkeys(present, Proof(words_per_second=1)))


def plan_from(workspace, documents, **settings):
    corpus = corpus_from(workspace, documents, **settings)
    return Plan(
        corpus, choose_settings({"min_count": 1, **settings}, corpus, trusted(settings.get("device", "cpu")))
    ).checked()


def letters(number):
    """A distinct word for each number."""
    return "".join(chr(97 + int(digit)) for digit in f"{number:04}")


def documents_of(corpus):
    return [[corpus.words[word_id] for word_id in corpus.document(at)] for at in range(corpus.documents)]


def binary_vectors(rows, claimed=None):
    """Word2vec's binary format, written by hand as word2vec.c does."""
    body = b"".join(
        (word if isinstance(word, bytes) else word.encode()) + b" " + struct.pack(f"<{len(vector)}f", *vector) + b"\n"
        for word, vector in rows
    )
    return f"{claimed or len(rows)} {len(rows[0][1])}\n".encode() + body


def w2v(*arguments, **options):
    command = [sys.executable, "-m", "w2v_core", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300, **options)


def wait_for(condition, seconds=120, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return result


def store(name, words, vectors):
    """Import some vectors into the default workspace, and open them."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "vectors.bin").write_bytes(binary_vectors(list(zip(words, vectors, strict=True))))
        w2v_core.import_vectors(path, name=name)
    return w2v_core.load(name)


def in_gensim(model):
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(model.dim)
    keyed.add_vectors(model.words, model.vectors)
    return keyed


def stop_at(share):
    """An `on_progress` that presses Ctrl-C."""

    def on_progress(progress):
        if progress.share >= share:
            signal.raise_signal(signal.SIGINT)

    return on_progress


def change_byte(path, at, value=None):
    """In place, and keeping the file's time, as a failing disk would."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(at)
        old = file.read(1)[0]
        file.seek(at)
        file.write(bytes([old ^ 1 if value is None else value]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def methods_line(model):
    """The arguments of the `w2v train` line in a model's methods note."""
    return shlex.split(next(line for line in w2v_core.methods(model).splitlines() if line.startswith("  w2v train")))[
        1:
    ]


def stand_in(monkeypatch, statement):
    """For every process that starts from now on. It may import what is in tests/stand_ins."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [ROOT / "tests" / "stand_ins", ROOT])))
    monkeypatch.setenv("W2V_STAND_IN", statement)


def planted_words(name, extra=()):
    """A stored model of 1,800 words in twelve topics, each with ten finer ones. Returns each word's topic."""
    chance, rows = np.random.default_rng(0), np.arange(1800)
    vectors = chance.normal(size=(12, 24))[rows % 12] + 0.5 * chance.normal(size=(120, 24))[rows % 120]
    words = [*extra, *map(letters, rows[len(extra) :])]
    store(name, words, vectors + 0.25 * chance.normal(size=vectors.shape))
    return dict(zip(words, rows % 12, strict=True))


def assert_holds(now, then):
    """Of what a released version printed. Keys may have been added since, and messages reworded.

    The verdicts of 0.1.0 are gone, as the changelog says.
    """
    if isinstance(then, dict):
        by_noise = any(row["noise_overlap"] for row in then.get("most_different", []))
        replaced = {"noise_overlap", "beyond_noise", *["most_different"] * by_noise}
        for key, value in then.items():
            if key in replaced or (key, value) == ("against_noise", None):
                continue
            assert_holds(*((bool(now[key]), bool(value)) if key == "problem" else (now[key], value)))
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then, abs=1e-5) if isinstance(then, float) else then)
