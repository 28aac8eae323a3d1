"""The Bowl and Score pad, ruled like the paper one: ten frames, each with its small box, and a total."""

from __future__ import annotations

from collections.abc import Sequence

from dicecam.games.bowling.state import Bowler, BowlingGame
from dicecam.widgets.markup import entry, heading, seat_label, seat_state
from scoring.bowling import FRAMES, Frame


def bowling_pad(game: BowlingGame, bowlers: Sequence[Bowler], *, tappable: bool = True) -> str:
    rows = "".join(_row(game, bowler, tappable) for bowler in bowlers)
    return (
        f'<div class="pad bowling"><div class="title">Bowl and Score</div>{heading(range(1, FRAMES + 1))}{rows}</div>'
    )


def _row(game: BowlingGame, bowler: Bowler, tappable: bool) -> str:
    held = bowler.held
    cells = []
    for frame, total in zip(bowler.pad.frames, bowler.pad.running_totals, strict=True):
        shown = held.get(frame.number, frame)
        now = game.current is bowler and frame is bowler.pad.frame
        classes = f"frame{' now' if now else ''}{' held' if frame.number in held else ''}"
        label = f"frame {frame.number}: {', '.join(map(str, shown.rolls))} down"
        label += "" if total is None else f", total {total}"
        cells.append(
            entry(bowler, frame.number, classes, label, _frame(shown, total), tappable=tappable and bool(shown.rolls))
        )
    return (
        f'<div class="line {seat_state(game, bowler)}">{seat_label(game, bowler)}{"".join(cells)}'
        f'<div class="total">{bowler.points}</div></div>'
    )


def _frame(frame: Frame, total: int | None) -> str:
    marks = (*frame.marks, "", "", "")[: 3 if frame.number == FRAMES else 1]
    return (
        f'<span class="number">{frame.number}</span>'
        f'<span class="rolls">{" ".join(map(str, frame.rolls))}</span>'
        f'<span class="boxes">{"".join(f"<b>{mark}</b>" for mark in marks)}</span>'
        f'<span class="running">{"" if total is None else total}</span>'
    )
