"""Tonight's standings, past games, and each player's figures."""

from datetime import date, datetime
from functools import partial
from html import escape
from math import ceil

import streamlit as st

from dicecam.core.summary import Summary
from dicecam.core.text import signed
from dicecam.night.nights import tonight
from dicecam.night.results_csv import results_csv
from dicecam.night.statistics import Statistics, player_statistics
from dicecam.services.access import Role
from dicecam.web import board, navigation, recap
from dicecam.widgets import session
from dicecam.widgets.markup import name

GAMES_A_PAGE = 10

store = session.store()
history = store.games.history()


def night() -> None:
    if table := board.standings(tonight(store)):
        st.html(table)
        st.caption("Ranked by wins, then points: one for each player beaten in a finished game.")
    else:
        st.write("Nothing has been played tonight.")
    recap.show(store)
    if cards := "".join(game_type.views.history_card() for game_type in store.registry.values()):
        st.html(cards)


def delete(game: int) -> None:
    with session.writing(Role.HOST):
        store.games.delete(game)
        session.confirm("The game is deleted.")


def result(game: Summary) -> str:
    scores = "".join(
        f'<span class="term">{"★ " * (line in game.winners)}{name(line.name)} <b>{signed(line.points)}</b></span>'
        for line in game.results
    )
    when = f"{datetime.fromtimestamp(game.started_at):%a %d %b %Y, %H:%M}{'' if game.finished else ' · unfinished'}"
    return (
        f'<div class="result"><b>{escape(game.title)}</b> <small>{when}</small><div class="terms">{scores}</div></div>'
    )


def games() -> None:
    listing = st.container()
    pages = ceil(len(history) / GAMES_A_PAGE)
    page = st.pagination(pages, key="history-page") if pages > 1 else 1
    for game in history[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]:
        with listing, st.container(key=f"card-game-{game.id}", horizontal=True, vertical_alignment="center"):
            st.html(result(game))
            if st.button("Open", key=f"open-{game.id}"):
                navigation.open_game(game.id)
            if session.may(Role.HOST):
                with st.popover("Delete", key=f"ask-delete-{game.id}"):
                    label = "Delete this game and its photos for good"
                    st.button(label, key=f"delete-{game.id}", type="primary", on_click=delete, args=(game.id,))
    file = f"dicecam-results-{date.today()}.csv"
    st.download_button(
        "All results as CSV",
        partial(results_csv, store.registry, history),
        file,
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def figures(of: Statistics) -> str:
    shown = {
        "Games": of.games,
        "Wins": of.wins,
        "Best": None if of.best is None else signed(of.best),
        "Mean": None if of.mean is None else f"{of.mean:.1f}",
        **{label: f"{rate:.0%}" for label, rate in of.rates.items()},
    }
    if of.highlight:
        shown[of.highlight.label] = f"{escape(of.highlight.text)} {of.highlight.points}"
    terms = "".join(
        f"<div><small>{label}</small><b>{value}</b></div>" for label, value in shown.items() if value is not None
    )
    return f'<div class="figures">{terms}</div>'


def chart(of: Statistics) -> None:
    """Games are evenly spaced: on a time axis a night's games would fall on one spot."""
    values = [
        {"Game": number, "Played": f"{datetime.fromtimestamp(at):%d %b %Y}", "Score": points}
        for number, (at, points) in enumerate(of.series, 1)
    ]
    encoding = {
        "x": {
            "field": "Game",
            "type": "quantitative",
            "scale": {"zero": False, "nice": False},
            "axis": {"tickMinStep": 1, "format": "d"},
            "title": f"Games, {values[0]['Played']} to {values[-1]['Played']}",
        },
        "y": {"field": "Score", "type": "quantitative", "scale": {"zero": False}},
        "tooltip": [{"field": "Played"}, {"field": "Score"}],
    }
    st.vega_lite_chart(
        values, {"mark": {"type": "line", "point": True}, "encoding": encoding, "background": "transparent"}, height=240
    )


def players() -> None:
    names = {player.id: player.name for player in store.players.all()}
    player = st.selectbox("Player", names, format_func=names.__getitem__, width=400)
    played = player_statistics(history, player) if player is not None else []
    if not played:
        st.write("No scores yet.")
    for number, variant in enumerate(played):
        with st.container(key=f"card-variant-{number}"):
            st.subheader(session.plain(variant.variant), anchor=False)
            st.html(figures(variant))
            if len(variant.series) > 1:
                chart(variant)


VIEWS = {"Tonight": night, "Games": games, "Players": players}

with st.container(key="narrow"):
    st.title("History", anchor=False)
    if history:
        view = st.segmented_control(
            "Show",
            VIEWS,
            default="Tonight",
            required=True,
            key="view",
            bind="query-params",
            label_visibility="collapsed",
            width="stretch",
        )
        VIEWS[view]()
    else:
        st.write("Every game that you play will be kept here.")
