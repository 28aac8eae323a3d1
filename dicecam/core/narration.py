"""Moves in plain words: what was just entered, and what an edit will do before it is made."""

from __future__ import annotations

from dicecam.core import events
from dicecam.core.events import RollCorrected, TurnCorrected
from dicecam.core.fold import Game, preview
from dicecam.games.bowling.referee import roll_text
from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.games.spelling.state import SpellingGame


def last_move(game: Game) -> str:
    """The move that undo would take back. For the one that redo would bring back, ask about `game.after`."""
    event = game.last.event
    name = game.seat(event.player).name if hasattr(event, "player") else ""
    match event, game:
        case events.Rolled(player, pins), BowlingGame(before=BowlingGame() as before):
            return f"{name}: {roll_text(before.seat(player).pad, pins).lower()}"
        case events.RollCorrected(_, frame, roll, pins), _:
            return f"{name}: roll {roll} of frame {frame} changed to {pins}"
        case events.Spilled(), SpellingGame(spills=spills):
            return f"{name}: {'re-spill' if len(spills) > 1 else 'spill'}"
        case events.SpillSeen(), _:
            return f"{name}: the spill's letters"
        case events.TurnScored(player), SpellingGame() as spelling:
            return f"{name}: {_points(spelling.seat(player).scores[-1])}"
        case events.TurnCorrected(player, number), SpellingGame() as spelling:
            return f"{name}: round {number} changed to {_points(spelling.seat(player).turn(number).points)}"
    return {
        events.PlayerJoined: f"{name} joined",
        events.PlayerLeft: f"{name} left",
        events.SpellerRulesChosen: f"{name}'s rules changed",
        events.OrderChanged: "The order of play changed",
        events.DiceSetChosen: "The dice set changed",
        events.CategoryChosen: "The category changed",
        events.GameStopped: "The game was ended early",
    }.get(type(event), "The game began")


def consequences(game: Game, edit: RollCorrected | TurnCorrected) -> tuple[str, ...]:
    """What else an edit will change, to show before it is made. Raises a `ScoringError` if it is impossible."""
    edited = preview(game, edit)
    notes = []
    if isinstance(edit, RollCorrected) and isinstance(game, BowlingGame) and isinstance(edited, BowlingGame):
        notes += _lost_rolls(game.seat(edit.player), edited.seat(edit.player), edit.frame)
        notes += _changed_spare(game.seat(edit.player), edited.seat(edit.player), edit)
    if edited.finished != game.finished:
        notes.append("This ends the game." if edited.finished else "The game will no longer be over.")
    elif [winner.player for winner in edited.winners] != [winner.player for winner in game.winners]:
        notes.append(f"The win goes to {' and '.join(winner.name for winner in edited.winners) or 'nobody'}.")
    return tuple(notes)


def owed_rolls(game: Game) -> tuple[str, ...]:
    """What edits have left to be entered again, to show until it has been."""
    if not isinstance(game, BowlingGame):
        return ()
    return tuple(_owed(bowler, frame) for bowler in game.seats for frame in sorted(bowler.owed))


def _owed(bowler: Bowler, frame: int) -> str:
    kept = " The later frames are kept, and count again once it is in." if len(bowler.frames) > frame else ""
    return f"Roll {len(bowler.frames[frame - 1]) + 1} of {bowler.name}'s frame {frame} has to be entered.{kept}"


def _lost_rolls(before: Bowler, after: Bowler, frame: int) -> list[str]:
    kept = len(after.frames[frame - 1])
    notes = [
        f"Roll {number} of frame {frame} ({roll.pins} down) no longer fits, and comes off the pad."
        for number, roll in enumerate(before.frames[frame - 1][kept:], kept + 1)
    ]
    return [*notes, _owed(after, frame)] if frame in after.owed else notes


def _changed_spare(before: Bowler, after: Bowler, edit: RollCorrected) -> list[str]:
    """The next roll keeps its pins down, though what the players remember may be the pins that it left standing."""
    old, new = before.frames[edit.frame - 1], after.frames[edit.frame - 1]
    if len(new) <= edit.roll:
        return []
    pins = old[edit.roll].pins
    was, now = (roll_text(bowler.pad_before(edit.frame, edit.roll + 1), pins) for bowler in (before, after))
    if was == now:
        return []
    return [f'Roll {edit.roll + 1} changes from "{was}" to "{now}". If that is wrong, change it too.']


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"
