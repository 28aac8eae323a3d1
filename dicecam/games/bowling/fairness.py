"""Are these dice fair?"""

from __future__ import annotations

from collections.abc import Sequence

from dicecam.games.bowling.dice import DiceCheck
from dicecam.widgets.markup import name
from scoring.bowling_dice import DiceEdition
from scoring.fairness import CONFIDENCE, Fairness, Verdict

_EDITIONS: dict[DiceEdition, str] = {"pins": "Bowling dice", "marked": "Dice with X and /", "pips": "Ordinary dice"}
_VERDICTS: dict[Verdict, str] = {
    "too few": "Too few rolls to say",
    "fair": "✓ Nothing wrong found",
    "too many pins": "▲ Too many pins",
    "too few pins": "▼ Too few pins",
}


def card(checks: Sequence[DiceCheck]) -> str:
    sets = "".join(f"<section><h4>{_title(check)}</h4>{_finding(check.result)}</section>" for check in checks)
    return f'<div class="card extra-card fairness"><h3>Are these dice fair?</h3>{sets}</div>' if checks else ""


def note(check: DiceCheck) -> str:
    """One line for the game being played."""
    result = check.result
    figures = ""
    if result.verdict != "too few":
        figures = f": pins come up {result.low:.0%} to {result.high:.0%} of the time, and should {result.expected:.0%}"
    return f'<p class="dice-note">Are these dice fair? <b>{_VERDICTS[result.verdict]}</b>{figures}.</p>'


def _title(check: DiceCheck) -> str:
    title = name(check.dice_set) if check.dice_set else _EDITIONS[check.dice.edition]
    if check.dice.edition == "pips":
        return f"{title}, with {' or '.join(map(str, sorted(set(check.dice.pin_faces))))} as a pin"
    return title


def _finding(result: Fairness) -> str:
    # Wide enough for the whole interval, and never so close that a small difference looks large.
    scale = min(max(2 * result.expected, 1.1 * result.high), 1)
    low, width = result.low / scale, (result.high - result.low) / scale
    gauge = (
        f'<div class="gauge" aria-hidden="true"><i style="left:{low:.1%};width:{width:.1%}"></i>'
        f'<u style="left:{(result.observed or 0) / scale:.1%}"></u>'
        f'<span style="left:{result.expected / scale:.1%}">should be {result.expected:.1%}</span></div>'
    )
    return f'<p><b>{_VERDICTS[result.verdict]}</b></p>{gauge}<p class="aside">{_figures(result)}</p>'


def _figures(result: Fairness) -> str:
    return (
        f"A pin came up on {result.tally.pins:,} of {result.tally.throws:,} dice thrown, {result.observed or 0:.1%}. "
        f"The true rate is {result.low:.1%} to {result.high:.1%} ({CONFIDENCE:.0%} interval), "
        f"and should be {result.expected:.1%}."
    )
