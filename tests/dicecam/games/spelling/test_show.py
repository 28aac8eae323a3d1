from scoring.spell import SpellRules
from tests.dicecam.playing import ANN, BOB, layout, play, spelling


def test_the_crossword_lies_as_it_was_laid_without_its_loose_dice():
    game = play(spelling(), layout("......X", ".CAT...", ".......", ".......", "...MOW.").with_verdict("MOW", False))
    scene = game.type.scene(game)
    assert [(piece.face, piece.x - 0.5, piece.y - 0.5, piece.state) for piece in scene.pieces[2:4]] == [
        ("T", 2, 0, "scoring"),
        ("M", 2, 2, "standing"),
    ]
    assert (scene.width, scene.height, len(scene.pieces)) == (5, 3, 6)
    assert sum(term.points for term in scene.terms) == game.seats[0].points
    assert game.type.scene(play(game, 12)) is None


def test_what_the_last_round_has_to_bring():
    games = [play(spelling(ANN, BOB, rounds=2), *turns) for turns in ((10,), (10, 20), (10, 20, 30), (10, 50, 30))]
    assert [game.type.stakes(game, None) for game in games] == [
        "",
        "Ann needs 11 points to take the lead",
        "Bob needs 21 points to win",
        "",
    ]


def test_nothing_is_asked_of_a_new_speller_or_of_the_first_to_play():
    first = spelling(ANN, BOB, rounds=1, new_spellers={BOB: SpellRules(minutes=None)})
    assert [game.type.stakes(game, None) for game in (first, play(first, 58))] == ["", ""]
