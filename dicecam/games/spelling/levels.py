"""Ready-made rules for new spellers, and the rules that each player last had."""

from __future__ import annotations

from dataclasses import dataclass, replace

from dicecam.games.spelling.state import SpellingGame
from dicecam.store import Store
from scoring.spell import EDITIONS, SpellRules


@dataclass(frozen=True)
class Level:
    minutes: int | None
    more_respills: int
    penalty: bool

    def rules(self, table: SpellRules) -> SpellRules:
        return replace(table, minutes=self.minutes, respills=table.respills + self.more_respills, penalty=self.penalty)


LEVELS = {
    "Beginner": Level(None, 2, penalty=False),
    "Learner": Level(3, 1, penalty=False),
    "Improver": Level(2, 0, penalty=True),
}


def level_of(rules: SpellRules, table: SpellRules) -> str | None:
    return next((name for name, level in LEVELS.items() if level.rules(table) == rules), None)


def remembered_rules(store: Store, player: int, table: SpellRules) -> SpellRules:
    """Those of the player's latest game, carried over to the table's edition."""
    for summary in store.games.history():
        if summary.kind == "spelling" and any(result.player == player for result in summary.results):
            game = store.games.get(summary.id)
            assert isinstance(game, SpellingGame)
            own = game.seat(player).rules
            usual = EDITIONS[own.edition]
            dice = table.dice if own.dice == usual.dice else min(own.dice, table.dice)
            respills = max(table.respills + own.respills - usual.respills, 0)
            return replace(own, edition=table.edition, dice=dice, respills=respills)
    return table
