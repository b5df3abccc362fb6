"""Write the tokens that the lab trains on by default, one document a line, for the peers to read.

It prints the defaults that depend on the size of the text.

python -m benchmarks.tokens OUT.txt FILE
"""

import json
import sys
from pathlib import Path

import numpy as np

from w2v_core.api.texts import select
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.training.defaults import choose_settings

if __name__ == "__main__":
    corpus = select(sys.argv[2], None, None, {}, None).corpus
    vocabulary = Vocabulary(corpus, settings := choose_settings({}, corpus))
    words, kept = np.array(corpus.words, dtype=object), vocabulary.by_corpus_id(np.ones(len(vocabulary), bool))
    with Path(sys.argv[1]).open("w", encoding="utf-8") as file:
        for ids in map(corpus.document, range(corpus.documents)):
            print(*words[ids[kept[ids]]], file=file)
    print(json.dumps({"epochs": settings.epochs, "sample": settings.sample}))
