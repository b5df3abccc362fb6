"""Train one peer on a file of tokens with the lab's default settings, and print its training time."""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial

from gensim.models import KeyedVectors, Word2Vec

from w2v_core.training.settings import Settings

SETTINGS = Settings()


def with_gensim(tokens: str, architecture: str) -> tuple[KeyedVectors, float]:
    model = Word2Vec(
        sg=architecture == "skipgram",
        vector_size=SETTINGS.dim,
        window=SETTINGS.window,
        negative=SETTINGS.negatives,
        min_count=SETTINGS.min_count,
        sample=SETTINGS.sample,
        alpha=SETTINGS.lr,
        workers=os.cpu_count(),
    )
    model.build_vocab(corpus_file=tokens)
    started = time.perf_counter()
    model.train(corpus_file=tokens, total_words=model.corpus_total_words, epochs=SETTINGS.epochs)
    return model.wv, time.perf_counter() - started


def with_fasttext(tokens: str, architecture: str, longest_subword: int = 0) -> tuple[KeyedVectors, float]:
    """Its time includes counting the words, which it doesn't do apart."""
    import fasttext

    started = time.perf_counter()
    model = fasttext.train_unsupervised(
        tokens,
        model=architecture,
        dim=SETTINGS.dim,
        ws=SETTINGS.window,
        neg=SETTINGS.negatives,
        minCount=SETTINGS.min_count,
        t=SETTINGS.sample,
        lr=SETTINGS.lr,
        epoch=SETTINGS.epochs,
        maxn=longest_subword,
        thread=os.cpu_count(),
        verbose=0,
    )
    seconds = time.perf_counter() - started
    vectors = KeyedVectors(SETTINGS.dim)
    vectors.add_vectors(model.words, [model[word] for word in model.words])
    return vectors, seconds


if __name__ == "__main__":
    peer, tokens_path, architecture_name, out = sys.argv[1:]
    peers: dict[str, Callable[[str, str], tuple[KeyedVectors, float]]] = {
        "gensim": with_gensim,
        "fasttext": with_fasttext,
        "subwords": partial(with_fasttext, longest_subword=6),  # fastText's default
    }
    trained, train_seconds = peers[peer](tokens_path, architecture_name)
    trained.save_word2vec_format(out, binary=True)
    print(json.dumps({"train_seconds": train_seconds}))
