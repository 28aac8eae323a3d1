"""The English word lists, made from SCOWL (see NOTICE) by scripts/build_word_list.py. They only advise the table."""

import gzip
from bisect import bisect_left
from collections.abc import Collection, Container, Iterable, Iterator
from functools import cache
from importlib.resources import files

from scoring.grid import Grid


class WordList(Collection[str]):
    """Sorted words in capitals, one a line. Searching the text in place saves building a set at every start."""

    def __init__(self, lines: str) -> None:
        self._lines = lines

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordList":
        return cls("\n".join([*sorted(set(words)), ""]))

    @classmethod
    def unpack(cls, packed: bytes) -> "WordList":
        return cls(gzip.decompress(packed).decode("ascii"))

    @property
    def lines(self) -> str:
        return self._lines

    def pack(self, level: int = 3) -> bytes:
        """The lines, gzipped. The same words always give the same bytes."""
        return gzip.compress(self._lines.encode("ascii"), level, mtime=0)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        word = word.upper()
        place = bisect_left(range(len(self._lines) - 1), word, key=self._word_at)
        return self._word_at(place) == word

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines.split())

    def __len__(self) -> int:
        return self._lines.count("\n")

    def _word_at(self, place: int) -> str:
        return self._lines[self._lines.rfind("\n", 0, place) + 1 : self._lines.find("\n", place)]


def _load(name: str) -> WordList:
    return WordList.unpack(files(__name__).joinpath(name).read_bytes())


@cache
def word_list() -> WordList:
    """Every word that is accepted without asking."""
    return _load("all.txt.gz")


@cache
def everyday_words() -> WordList:
    """The common words that are fit for a family table. Only these are ever suggested."""
    return _load("everyday.txt.gz")


@cache
def simple_words() -> WordList:
    """The commonest of the everyday words, for hints to new spellers."""
    return _load("simple.txt.gz")


def is_word(text: str) -> bool:
    return text in word_list()


def accepted_words(grid: Grid, accept: set[str], reject: set[str], words: Container[str] | None = None) -> set[str]:
    """The runs of a layout that stand: `words`, or else our own list, decides, except where the table has."""
    listed = word_list() if words is None else words
    return {run.text for run in grid.runs if run.text in accept or run.text in listed} - reject
