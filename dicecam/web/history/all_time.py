"""History over all nights: the standings, head to head, and the wall of records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from html import escape

import streamlit as st

from dicecam.core.text import signed
from dicecam.night.nights import nights
from dicecam.night.records import HouseRecord, house_records
from dicecam.night.standings import head_to_head, night_standings, night_winners
from dicecam.widgets import session
from dicecam.widgets.markup import name


def standings() -> None:
    store = session.store()
    history = store.games.history()
    table = [line for line in night_standings(history) if line.games]
    if not table:
        st.write("No game has been finished yet.")
        return
    won = Counter(line.player for night in nights(store) for line in night_winners(night_standings(night.games)))
    rows = [
        (line.place, name(line.name, line.player), (line.games, line.wins, won[line.player], line.night_points))
        for line in table
    ]
    st.html(_table("All time", ("Games", "Wins", "Nights won", "Points"), rows))
    st.caption("Ranked by wins, then points: one for each player beaten in a finished game.")

    st.subheader("Head to head", anchor=False)
    names = {line.player: line.name for line in table}
    player = st.selectbox("Player", names, format_func=names.__getitem__, width=400)
    if rivals := head_to_head(history, player):
        numbers = {line.name: line.player for line in table}
        against = [
            (None, name(rival.name, numbers.get(rival.name)), (rival.games, rival.ahead, rival.level, rival.behind))
            for rival in rivals
        ]
        st.html(_table("Against", ("Games", "Ahead", "Level", "Behind"), against))
        st.caption("How often this player finished ahead of each other one, whoever won.")
    else:
        st.write("This player has not yet finished a game with anyone.")


def records() -> None:
    found = house_records(session.store().games.history())
    if found:
        st.html(f'<div class="records">{"".join(map(_plaque, found))}</div>')
    else:
        st.write("Finish a game to set the first record.")


def _plaque(record: HouseRecord) -> str:
    day = datetime.fromtimestamp(record.game.played_at)
    holder = next(result for result in record.game.results if result.name == record.name)
    return (
        f'<div class="card"><h2>{escape(record.feat)}</h2><small>{name(record.of)}</small>'
        f"<p><b>{signed(record.value)}</b> {escape(record.detail)}</p>"
        f"<strong>{name(holder.name, holder.player)}</strong>"
        f"<small>{day.day} {day:%b %Y} · game {record.game.id}</small></div>"
    )


def _table(heading: str, columns: Sequence[str], rows: Sequence[tuple[int | None, str, Sequence[int]]]) -> str:
    """Each row is a place if there is one, a name as markup, and its figures."""
    head = "".join(f'<th scope="col">{column}</th>' for column in (heading, *columns))
    body = "".join(
        f'<tr><th scope="row">{f"{place}. " if place else ""}{player}</th>'
        f"{''.join(f'<td>{figure:,}</td>' for figure in figures)}</tr>"
        for place, player, figures in rows
    )
    return f'<table class="card ledger"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
