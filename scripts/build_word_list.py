"""Build scoring/words/ from Debian's `scowl` package: `python scripts/build_word_list.py`."""

import argparse
import gzip
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent
ALL_SIZE = 80
SUGGESTED_SIZES = {"everyday": 50, "simple": 20}
SUGGESTED_SPELLINGS = ("english", "american", "british")


def read_words(scowl: Path, largest: int, spellings: Iterable[str] = ("*",)) -> set[str]:
    """SCOWL keeps names and abbreviations in other files than `*-words.*`. Dice have no accents, so cafe stands in."""
    words = set()
    for spelling in spellings:
        for path in scowl.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= largest:
                text = unicodedata.normalize("NFKD", path.read_text(encoding="utf-8"))
                words.update("".join(char for char in text if not unicodedata.combining(char)).split())
    # Two letters with no vowel are unit symbols and plurals of letters (kb, ts), except for sh.
    return {word for word in words if re.fullmatch("[a-z]{3,}|[aeiouy][a-z]|[a-z][aeiouy]|sh", word)}


def never_suggested() -> re.Pattern[str]:
    lines = (HERE / "never_suggested.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry for line in lines for entry in line.partition("#")[0].split())
    endings = "(?:s|es|ed|d|ing|er|ers)?"
    return re.compile("|".join(entry.replace("*", ".*").replace("+", endings) for entry in entries))


def write(words: set[str], path: Path) -> None:
    lines = "".join(f"{word.upper()}\n" for word in sorted(words))
    path.write_bytes(gzip.compress(lines.encode("ascii"), mtime=0))
    print(f"{path}: {len(words):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--out", type=Path, default=HERE.parent / "scoring" / "words")
    args = parser.parse_args()
    words = read_words(args.scowl, ALL_SIZE)
    if not words or not args.notice.is_file():
        parser.error("SCOWL was not found: install the scowl package, or give --scowl and --notice")
    write(words, args.out / "all.txt.gz")
    unfit = never_suggested()
    for name, size in SUGGESTED_SIZES.items():
        common = read_words(args.scowl, size, SUGGESTED_SPELLINGS)
        write({word for word in common if not unfit.fullmatch(word)}, args.out / f"{name}.txt.gz")
    (args.out / "NOTICE").write_bytes(args.notice.read_bytes())


if __name__ == "__main__":
    main()
