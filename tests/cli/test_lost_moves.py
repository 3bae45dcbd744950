"""A move that is not finite is legal, and leaves its unit where it is. It is never meant."""

from arena import CLASS_PLAYER


def first_seat(landgrab, moves):
    source = CLASS_PLAYER[: CLASS_PLAYER.index("return")] + f"return {moves}\n"
    (landgrab.folder / "player.py").write_text(source)
    game = ["voronoi", "player.py", *["idle"] * 3, "--days", 4, "--spawn", 2]
    return landgrab.json("play", *game)["players"][0]


def test_a_day_with_no_finite_move_is_an_error(landgrab):
    player = first_seat(landgrab, "[(1, math.nan)] * len(unit_id[0])")
    assert player["errors"] == 4
    assert "NaN" in player["first_error"]


def test_one_lost_move_among_others_is_a_warning(landgrab):
    player = first_seat(landgrab, "[(1, 0), (math.inf, 0)][: len(unit_id[0])]")
    assert "errors" not in player
    assert "NaN or infinite" in player["warnings"][0]
