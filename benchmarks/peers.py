"""Train one peer on a file of tokens with the lab's default settings, and print its training time."""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec

from w2v_core.training.settings import Settings


def with_gensim(tokens: str, architecture: str, settings: Settings) -> tuple[KeyedVectors, float]:
    model = Word2Vec(
        sg=architecture == "skipgram",
        vector_size=settings.dim,
        window=settings.window,
        negative=settings.negatives,
        min_count=settings.min_count,
        sample=settings.sample,
        alpha=settings.lr,
        workers=os.cpu_count(),
    )
    model.build_vocab(corpus_file=tokens)
    started = time.perf_counter()
    model.train(corpus_file=tokens, total_words=model.corpus_total_words, epochs=settings.epochs)
    return model.wv, time.perf_counter() - started


def with_fasttext(
    tokens: str, architecture: str, settings: Settings, longest_subword: int = 0
) -> tuple[KeyedVectors, float]:
    """Its time includes counting the words, which it doesn't do apart."""
    import fasttext

    started = time.perf_counter()
    model = fasttext.train_unsupervised(
        tokens,
        model=architecture,
        dim=settings.dim,
        ws=settings.window,
        neg=settings.negatives,
        minCount=settings.min_count,
        t=settings.sample,
        lr=settings.lr,
        epoch=settings.epochs,
        maxn=longest_subword,
        thread=os.cpu_count(),
        verbose=0,
    )
    seconds = time.perf_counter() - started
    vectors = KeyedVectors(settings.dim)
    vectors.add_vectors(model.words, [model[word] for word in model.words])
    return vectors, seconds


if __name__ == "__main__":
    peer, tokens_path, architecture_name, out = sys.argv[1:]
    peers: dict[str, Callable[[str, str, Settings], tuple[KeyedVectors, float]]] = {
        "gensim": with_gensim,
        "fasttext": with_fasttext,
        "subwords": partial(with_fasttext, longest_subword=6),  # fastText's default
    }
    defaults = Settings(**json.loads(Path(tokens_path).with_suffix(".json").read_text(encoding="utf-8")))
    trained, train_seconds = peers[peer](tokens_path, architecture_name, defaults)
    trained.save_word2vec_format(out, binary=True)
    print(json.dumps({"train_seconds": train_seconds}))
