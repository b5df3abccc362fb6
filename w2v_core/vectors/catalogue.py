"""The pretrained vectors on offer. Sizes and checksums are those in gensim-data's list.json."""

import os
from dataclasses import dataclass

from w2v_core.errors import UserError
from w2v_core.formatting import size_text

DEFAULT_WORDS = 200_000
RARE_NEIGHBOURS = "Without the rarer words, its lists may lack some neighbours that tutorials quote."
_RELEASES = "https://github.com/RaRe-Technologies/gensim-data/releases/download"


@dataclass(frozen=True)
class Source:
    name: str
    about: str
    release: str
    words: int
    dim: int
    size: int  # bytes, compressed
    md5: str

    @property
    def whole_name(self) -> str:
        """For a model of all its words, beside one of the first few."""
        return f"{self.name}, all words"

    @property
    def url(self) -> str:
        """`W2V_MIRROR` names a server with the same files under the same paths."""
        return f"{os.environ.get('W2V_MIRROR', _RELEASES).rstrip('/')}/{self.release}/{self.release}.gz"

    def words_for(self, limit: int | None) -> int:
        return min(self.words, limit or self.words)

    def bytes_for(self, limit: int | None) -> int:
        """About how much of the file holds its first `limit` words. The rows are much of a size."""
        return min(self.size, int(1.02 * self.size * self.words_for(limit) / self.words) + (1 << 18))

    def disk_for(self, limit: int | None) -> int:
        return self.words_for(limit) * (4 * self.dim + 32)

    def cost(self, limit: int | None) -> str:
        return (
            f"{self.words_for(limit):,} words of {self.name}: a download of {size_text(self.bytes_for(limit))}, "
            f"and {size_text(self.disk_for(limit))} on disk."
        )


CATALOGUE = {
    "google-news": Source(
        "GoogleNews",
        "Word2vec, from 100 billion words of news. Cased, with phrases.",
        "word2vec-google-news-300",
        3_000_000,
        300,
        1_743_563_840,
        "a5e5354d40acb95f9ec66d5977d140ef",
    ),
    "glove": Source(
        "GloVe",
        "From 6 billion words of Wikipedia and newswire. Lower case.",
        "glove-wiki-gigaword-100",
        400_000,
        100,
        134_300_434,
        "40ec481866001177b8cd4cb0df92924f",
    ),
    "fasttext": Source(
        "fastText",
        "From 16 billion words of Wikipedia, web pages and news. Cased.",
        "fasttext-wiki-news-subwords-300",
        999_999,
        300,
        1_005_007_116,
        "de2bb3a20c46ce65c9c131e1ad9a77af",
    ),
}


def source_named(key: str) -> Source:
    for known, source in CATALOGUE.items():
        if key.lower() in (known, source.name.lower()):
            return source
    raise UserError(f'"{key}" is not on offer. Choose one of: {", ".join(CATALOGUE)}.')
