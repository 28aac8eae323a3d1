"""The best play found for the turn just scored, and the hint for a new speller."""

from __future__ import annotations

from functools import lru_cache

import streamlit as st

from dicecam import services
from dicecam.core.text import signed
from dicecam.games.spelling import tip_card
from dicecam.games.spelling.best_plays import BestPlays, Replay, Search, just_scored, last_turn
from dicecam.games.spelling.pad import small_crossword, terms
from dicecam.games.spelling.state import SpellingGame, is_eased
from dicecam.services.changes import Changes
from dicecam.widgets.markup import breakdown, name, tiles
from scoring.best_play import hint


@lru_cache(maxsize=1)
def _searches(changes: Changes) -> BestPlays:
    return BestPlays(changes.announce)


def card(game: SpellingGame) -> str:
    """It never waits for the search: every page is refreshed when that ends."""
    here = services.current()
    words = here.store.word_lists.get(game.word_list)
    if (scored := just_scored(game)) and is_eased(scored[1].rules):
        return tip_card.card(scored[0].player, scored[0].name, scored[1], words)
    replay = last_turn(game)
    return card_for(replay, _searches(here.changes).search(replay, words)) if replay else ""


def card_for(replay: Replay, search: Search) -> str:
    seen = len(replay.letters)
    letters = "letters" if seen == replay.rules.dice else f"{seen} known letters"
    heading = f"<h3>Best found with {name(replay.name, replay.player)}\N{RIGHT SINGLE QUOTATION MARK}s {letters}</h3>"
    picture = ""
    if not search.finished:
        text = '<p class="aside">Searching…</p>'
    elif search.found is None:
        text = '<p class="aside">The search could not be run.</p>'
    elif not search.found.grid:
        text = '<p class="aside">They make no everyday word.</p>'
    else:
        grid, score = search.found.grid, search.found.score
        picture = small_crossword(grid)
        text = (
            f'<p><b class="figure">{signed(score.total)}</b> {_share(replay, score.total)}</p>{breakdown(terms(score))}'
        )
    return f'<div class="card extra-card best-play">{picture}<div class="about">{heading}{text}</div></div>'


def _share(replay: Replay, best: int) -> str:
    scored = f"{name(replay.name)} scored {signed(replay.points)}{' before doubling' if replay.doubled else ''}"
    if replay.points >= best:
        return f"{scored}: <b>{'even better' if replay.points > best else 'just as good'}!</b>"
    return f"{scored}: <b>{100 * max(replay.points, 0) // best}%</b> of it" if best > 0 else scored


def offer_hint(game: SpellingGame) -> None:
    """One word from the latest spill, shown only on the screen that asked."""
    if not (game.current and game.spills and is_eased(game.current.rules)):
        return
    letters = game.spills[-1].letters
    spill = (game.id, game.current.player, game.round, letters)
    if not letters:
        st.caption("For a hint, take a photo of the spill.")
    elif st.session_state.get("hinted") != spill:
        st.button("Hint", icon=":material/lightbulb:", on_click=st.session_state.update, args=({"hinted": spill},))
    elif word := hint(letters, services.current().store.word_lists.get(game.word_list)):
        st.html(f'<div class="hint" role="status" aria-label="Hint: {word}"><span>Try</span>{tiles(word)}</div>')
    else:
        st.caption("These letters make no everyday word.")
