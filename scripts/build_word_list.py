"""Build scoring/words/ from an unpacked SCOWL release: `python -m scripts.build_word_list SCOWL_FOLDER`."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

from scoring.notation import dice_letters
from scoring.words import WordList

HERE = Path(__file__).parent
ALL_SIZE = 80
SUGGESTED_SIZES = {"everyday": 50, "simple": 20}
SUGGESTED_SPELLINGS = ("english", "american", "british")


def read_words(scowl: Path, largest: int, spellings: Iterable[str] = ("*",)) -> set[str]:
    """SCOWL keeps names and abbreviations in other files than `*-words.*`. Dice have no accents, so cafe stands in."""
    words: set[str] = set()
    for spelling in spellings:
        for path in scowl.glob(f"final/{spelling}-words.*"):
            if int(path.suffix[1:]) <= largest:
                text = path.read_text(encoding="latin-1")
                words.update(dice_letters(word).lower() for word in text.split() if word.islower())
    # Two letters with no vowel are unit symbols and plurals of letters (kb, ts), except for sh.
    return {word for word in words if re.fullmatch("[a-z]{3,}|[aeiouy][a-z]|[a-z][aeiouy]|sh", word)}


def entries(name: str) -> list[str]:
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    return [entry for line in lines for entry in line.partition("#")[0].split()]


def never_suggested(scowl: Path) -> re.Pattern[str]:
    """The words that SCOWL marks as offensive or profane, and our own patterns, which reach much further."""
    marks = [*scowl.glob("misc/offensive.*"), *scowl.glob("misc/profane.*")]
    marked = [word for path in marks for word in path.read_text(encoding="latin-1").lower().split()]
    endings = "(?:s|es|ed|d|ing|er|ers)?"
    patterns = [entry.replace("*", ".*").replace("+", endings) for entry in entries("never_suggested.txt")]
    return re.compile("|".join(marked + patterns))


def write(words: set[str], path: Path) -> None:
    path.write_bytes(WordList.of(map(str.upper, words)).pack(level=9))
    print(f"{path}: {len(words):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder that holds final/, misc/ and Copyright")
    parser.add_argument("--out", type=Path, default=HERE.parent / "scoring" / "words")
    args = parser.parse_args()
    if not all((args.scowl / name).exists() for name in ("final", "misc/offensive.1", "Copyright")):
        parser.error(f"{args.scowl} is not a SCOWL release. `apt-get source scowl` fetches one.")
    write(read_words(args.scowl, ALL_SIZE) | set(entries("added_words.txt")), args.out / "all.txt.gz")
    unfit = never_suggested(args.scowl)
    for name, size in SUGGESTED_SIZES.items():
        common = read_words(args.scowl, size, SUGGESTED_SPELLINGS)
        write({word for word in common if not unfit.fullmatch(word)}, args.out / f"{name}.txt.gz")
    (args.out / "NOTICE").write_text((args.scowl / "Copyright").read_text(encoding="latin-1"), encoding="utf-8")


if __name__ == "__main__":
    main()
