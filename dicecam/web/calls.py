"""What the TV page says and celebrates."""

from __future__ import annotations

from dataclasses import dataclass, replace

from dicecam.core.events import GameStopped, Rolled, TurnScored
from dicecam.core.fold import Game
from dicecam.core.ruling import count_of_dice
from dicecam.games.bowling.referee import roll_text
from dicecam.games.bowling.state import BowlingGame
from dicecam.games.spelling.state import SpellingGame
from scoring.bowling import PINS

STRIKE_SECONDS = 2
WINNER_SECONDS = 6


@dataclass(frozen=True)
class Call:
    id: str
    speech: str
    headline: str = ""
    """Fills the screen for `seconds`, if there is one."""
    detail: str = ""
    seconds: float = 0


def call(game: Game) -> Call | None:
    """The news of the move just made. An undo, a redo or an edit is none, and silences the call before it."""
    if game.last.version != game.version:
        return None
    news = Call(f"{game.id}.{game.version}.{game.last.at}", "")
    match game.last.event, game:
        case Rolled(player, pins), BowlingGame(before=BowlingGame() as before):
            bowler = before.seat(player)
            news = replace(news, speech=f"{bowler.name}: {roll_text(bowler.pad, pins).lower()}.")
            if pins == PINS and bowler.pad.fresh_rack:
                news = replace(news, headline="STRIKE!", detail=bowler.name, seconds=STRIKE_SECONDS)
        case TurnScored(player), SpellingGame() as spelling:
            speller = spelling.seat(player)
            news = replace(news, speech=f"{speller.name} scores {_spoken(speller.scores[-1])}.")
        case GameStopped(), _:
            pass
        case _:
            return None
    if game.winners:
        return _with_winners(news, game)
    return replace(news, speech=f"{news.speech} {_next(game)}".strip())


def _with_winners(news: Call, game: Game) -> Call:
    names = " and ".join(winner.name for winner in game.winners)
    points = game.winners[0].points
    if len(game.seats) == 1:
        headline, verb = "GAME OVER", "finishes"
    else:
        headline, verb = ("WINNER!", "wins") if len(game.winners) == 1 else ("A TIE!", "share the win")
    speech = f"{news.speech} {names} {verb} with {_spoken(points)}.".strip()
    return Call(news.id, speech, headline, f"{names} {verb} with {points}", WINNER_SECONDS)


def _next(game: Game) -> str:
    if game.current is None:
        return "The game is over."
    if isinstance(game, BowlingGame) and game.current.pad.frame.rolls:
        return f"Roll {count_of_dice(game.dice_to_roll)}."
    return f"{game.current.name} is up." if len(game.seats) > 1 else ""


def _spoken(points: int) -> str:
    return f"minus {-points}" if points < 0 else str(points)
