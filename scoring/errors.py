"""What the rules refuse. Every message is a sentence that can be shown to the players as it is."""


class ScoringError(ValueError):
    """Anything that cannot be scored."""


class NotationError(ScoringError):
    """Typed rolls, letters or words that cannot be understood."""


class WordListError(ScoringError):
    """A file that cannot be used as a word list."""


class InvalidOption(ScoringError):
    """A rule option that no game can be played with."""


class IllegalMove(ScoringError):
    """A move that the rules do not allow."""


class NegativePins(IllegalMove):
    """A roll of less than nothing."""


class TooManyPins(IllegalMove):
    """More pins fell than were standing."""


class GameOver(IllegalMove):
    """A roll after the last one."""


class WrongDiceCount(IllegalMove):
    """The dice shown are neither those that had to be rolled nor all ten."""


class ForeignFace(IllegalMove):
    """A face that the dice in use do not have."""


class AmbiguousRoll(IllegalMove):
    """The result depends on which dice were just thrown. `answers` holds the possible numbers of pins down."""

    def __init__(self, message: str, answers: tuple[int, ...]) -> None:
        super().__init__(message)
        self.answers = answers


class TooManyDice(IllegalMove):
    """A layout with more dice than are in play."""


class MissingLetters(IllegalMove):
    """Words that need letters which were not spilled."""

    def __init__(self, letters: tuple[str, ...]) -> None:
        super().__init__(f"The spill is short of {', '.join(letters)}.")
        self.letters = letters


class WordsDoNotFit(IllegalMove):
    """Words that cannot all be laid out at once with the dice in play."""
