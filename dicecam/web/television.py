"""What the TV page shows. It is worked out once for each change, however many screens there are."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

import streamlit as st

from dicecam.core.calls import Call, call
from dicecam.core.game import Game
from dicecam.core.narration import last_move
from dicecam.night.nights import tonight
from dicecam.night.statistics import record_to_beat
from dicecam.store import Store
from dicecam.web import board, recap
from dicecam.web.pads import across
from dicecam.widgets import markup, session

CALLER_SETTING = "spoken_caller"
MOST_GAMES = 2
IDLE_SECONDS = 600
"""A second game that has stood still for so long gives up its half of the screen."""
MOST_LINES = 8
"""Of pads, over all games. A longer pad shows the page that the player to roll is on."""


@dataclass(frozen=True)
class Table:
    game: Game
    prompt: str
    pad: str


@dataclass(frozen=True)
class Picture:
    tables: tuple[Table, ...]
    side: str
    call: Call | None
    speak: bool


@st.cache_resource(max_entries=8, ttl=60, show_spinner=False)
def shared_picture(mark: str, only: int | None) -> Picture:
    """`mark` serves only as the cache's key."""
    return picture(session.store(), only)


def picture(store: Store, only: int | None) -> Picture:
    """Tonight's games that were last played, or the one game asked for."""
    night = sorted(tonight(store), key=lambda summary: -summary.updated_at)
    busy = [
        summary for summary in night[1:] if not summary.finished and store.clock() - summary.updated_at < IDLE_SECONDS
    ]
    ids = [only] if only else [summary.id for summary in (*night[:1], *busy)]
    games = [store.games.get(number) for number in ids[:MOST_GAMES]]
    lines = MOST_LINES // max(len(games), 1)
    # Two games fill the screen by themselves.
    extras = strip(store, games[0]) if len(games) == 1 else ""
    size = _size(sum(min(len(game.seats), lines) for game in games), len(games), bool(extras))
    tables = tuple(
        Table(
            game,
            board.prompt(game, record_to_beat(store, game)),
            f'<div style="font-size:{size}">{_pad(game, lines)}</div>{extras}',
        )
        for game in sorted(games, key=lambda game: game.id)
    )
    side = (_latest(store, games[0]) if games else "") + board.standings(night)
    return Picture(
        tables,
        f'<div class="side">{side}</div>',
        call(games[0]) if games else None,
        store.settings.get(CALLER_SETTING, False),
    )


def strip(store: Store, game: Game) -> str:
    cards = game.type.views.cards(game) + (recap.card(store) if game.finished else "")
    return f'<div class="strip">{cards}</div>' if cards else ""


def _size(lines: int, games: int, extras: bool) -> str:
    """The largest type at which the pads fit. A line is about twice the type's height, a heading 3.4 times."""
    room = 78 if games == 1 and not extras else 59 if games == 1 else 65
    return f"min(1.65vw, {room / (2.1 * lines + 3.4 * max(games, 1)):.2f}vh)"


def _pad(game: Game, lines: int) -> str:
    leader = game.current or game.seat(game.standings[0].player)
    first = [seat.player for seat in game.seats].index(leader.player) // lines * lines
    page = slice(first, first + lines)
    count = len(game.seats)
    note = (
        f'<div class="more">Players {first + 1} to {min(first + lines, count)} of {count}</div>'
        if count > lines
        else ""
    )
    pad = game.type.pad(game)
    return across(pad, pad.rows[page], tappable=False) + note


def _latest(store: Store, game: Game) -> str:
    """The last roll or turn, with its photo; or the letters that are being played with."""
    if not game.can_undo:
        return ""
    parts = [f'<div class="what"><bdi>{escape(last_move(game))}</bdi></div>']
    if faces := game.type.dice_at_hand(game):
        return f'<div class="card last">{parts[0]}{markup.tiles(faces)}</div>'
    if terms := game.type.last_terms(game):
        parts.append(markup.breakdown(terms))
    if game.last.photo and store.photos.get(game.id, game.last.photo):
        parts.append(markup.photo(game, game.last.photo, "The last photo"))
    return f'<div class="card last">{"".join(parts)}</div>'
