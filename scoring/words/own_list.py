"""A household's own word list, from a text file, a spreadsheet's first column or a Hunspell dictionary."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass

from scoring.errors import WordListError
from scoring.notation import dice_letters
from scoring.words import WordList

MAX_BYTES = 50_000_000
LONGEST_WORD = 40

_WORD = rf"(?P<word>[A-Z]{{2,{LONGEST_WORD}}})"
# A word may come after empty cells or its number in the list, and before its frequency or further cells.
_ROW = re.compile(
    rf"""(?:[\s,;|*•-]|""|"?\d+"?[.)]?(?=[\s,;|]))*+
    (?P<quote>"?)\s*{_WORD}\s*(?P=quote)
    (?:\s+[\d.]+)?\s*(?:[,;|\t](?P<cells>.*))?""",
    re.VERBOSE,
)
_STEM = re.compile(rf"{_WORD}(?:/.*|\t.*|\s+\w\w:.*|\s*)")
"""A line of a Hunspell .dic: the stem, then perhaps its affix flags and its grammar."""
_NO_ENTRY = re.compile(r"""[\s,;|"]*|\s*#.*|SEP=.""")
_LETTER = re.compile("[A-Z]")


@dataclass(frozen=True)
class OwnList:
    words: WordList
    skipped: int
    """The lines that hold something other than one word that dice can spell. A repeat is not counted."""
    first_skipped: str
    stems_only: bool
    """It is a Hunspell dictionary, whose rules for endings were not applied."""
    first_column_only: bool

    @property
    def whole(self) -> bool:
        return not (self.skipped or self.stems_only or self.first_column_only)

    @property
    def report(self) -> str:
        count = len(self.words)
        report = f"{count:,} {'word' if count == 1 else 'words'} taken, {self.skipped:,} skipped."
        if self.skipped:
            report += (
                f" A word is 2 to {LONGEST_WORD} letters and nothing else; the first skipped is {self.first_skipped}."
            )
        if self.stems_only:
            report += " Only the stems of a Hunspell dictionary are taken, without plurals or other endings."
        if self.first_column_only:
            report += " Only the first word of each line is taken."
        return report


def read(data: bytes) -> OwnList:
    text = _decode(data)
    lines = dice_letters(text).splitlines()
    hunspell = bool(re.match(r"\s*\d+[ \t]*(#.*)?[\r\n]", text))
    entry = _STEM if hunspell else _ROW
    words = []
    skipped = first_skipped = 0
    more_columns = False
    for number, line in enumerate(lines):
        if found := entry.fullmatch(line):
            words.append(found["word"])
            more_columns = more_columns or (not hunspell and bool(_LETTER.search(found["cells"] or "")))
        elif not (_NO_ENTRY.fullmatch(line) or (hunspell and (number == 0 or line[0].isspace()))):
            first_skipped = first_skipped if skipped else number
            skipped += 1
    if not words:
        raise WordListError("The file has no word that dice can spell. Put one word on each line, in Latin letters.")
    example = f"line {first_skipped + 1:,}, {text.splitlines()[first_skipped][:30]!r}" if skipped else ""
    return OwnList(WordList.of(words), skipped, example, hunspell, more_columns)


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise WordListError(f"The file is larger than {MAX_BYTES // 10**6} MB.")
    advice = "Save it as UTF-8 text, or from a spreadsheet as CSV UTF-8."
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise WordListError(f"The file's encoding is UTF-16. {advice}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise WordListError(f"The file's encoding is not UTF-8, as line {line:,} shows. {advice}") from error
