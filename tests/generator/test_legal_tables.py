import pytest
import shapely
from made import SCENARIOS, SHIP_SCENARIOS, made, pieces

from battlespace.generator import Impossible, NoTableFound, check, generate, save
from battlespace.generator.search import attempt, search

LARGE, SMALL = {"board": "44x30", "models": 12, "effort": 0}, {"board": "30x22", "models": 3, "effort": 0}
RUNS = [(name, seed, options) for name in SCENARIOS for seed, options in enumerate([{}, LARGE, SMALL], 1)]


@pytest.mark.parametrize(("scenario", "seed", "options"), RUNS)
def test_the_written_file_is_legal_with_nothing_forgiven(scenario, seed, options, tmp_path):
    options = {key: value for key, value in options.items() if key != "board" or scenario not in SHIP_SCENARIOS}
    save(made(scenario, seed, **options), tmp_path / "table.yaml")
    assert check(tmp_path / "table.yaml", tolerance=0).violations == ()


@pytest.mark.parametrize("scenario", ["data-sweep", "recovery", "hot-zone", "pit-fight", "secret-stash"])
def test_twelve_a_side_fit_the_small_board(scenario):
    setup = generate(scenario, seed=4, board="30x22", models=12)
    assert check(setup, tolerance=0).violations == ()
    assert sum("at" in model for model in pieces(setup, "model", side="defender")) == 12


def test_a_team_has_one_leader_and_a_third_gonks():
    setup = generate("turf-war", seed=1, models="8,3", kit="none", effort=0)
    tags = {side: [model.get("tags") for model in pieces(setup, side=side)] for side in ("attacker", "defender")}
    assert tags["attacker"] == [["leader"], None, None, None, None, None, ["gonk"], ["gonk"]]
    assert tags["defender"] == [["leader"], None, ["gonk"]]


@pytest.mark.parametrize(("board", "vault", "corners"), [("44x30", "building", 8), ("30x22", "container", 4)])
def test_a_small_board_gets_the_small_form(board, vault, corners):
    assert pieces(generate("heist", seed=1, board=board, kit="none", effort=0))[0]["kind"] == vault
    stash = generate("secret-stash", seed=1, board=board, effort=0)
    assert (len(pieces(stash, "corner")), len(pieces(stash, "objective"))) == (corners, corners + 2)


def test_no_stash_marker_lies_on_a_midline_and_each_quarter_has_one():
    markers = [marker["at"] for marker in pieces(made("secret-stash"), "objective")]
    assert all(abs(x - 22) > 0.5 and abs(y - 15) > 0.5 for x, y in markers)
    assert len({(x > 22, y > 15) for x, y in markers}) == 4


def test_reserves_and_control_are_recorded():
    frame_up = made("frame-up")
    assert sum(model.get("reserve", False) for model in pieces(frame_up, side="attacker")) == 4
    assert (frame_up.control, made("quarter-mile").control) == ("attacker", "defender")


def test_a_model_with_no_spot_left_in_secret_stash_waits_in_reserve():
    # On a board whose diagonal is under GREEN + GREEN, nobody is that far from the first model placed.
    bands = {"yellow": 24, "green": 25}
    setup = generate("secret-stash", seed=1, board="18x14", kit="none", models=2, measures=bands, effort=0)
    assert check(setup, tolerance=0).violations == ()
    assert sum(model.get("reserve", False) for model in pieces(setup, "model")) == 2


def test_a_set_measure_is_used_and_recorded():
    setup = generate("turf-war", seed=1, kit="none", effort=0, measures={"red": "1.5in"}, choices={"quarter": "sw"})
    assert setup.measures["red"] == 1.5
    beyond = shapely.box(1.5, 1.5, 30, 22)
    assert all(beyond.distance(shapely.Point(model["at"])) >= 0.53 for model in pieces(setup, side="defender"))


def test_one_attacker_cannot_be_the_two_of_frame_up():
    with pytest.raises(Impossible, match="two-attackers-deploy"):
        generate("frame-up", seed=1, models=1)


def test_a_table_that_the_checker_rejects_never_leaves(monkeypatch):
    run = attempt.Attempt.run

    def spoilt(self):
        table = run(self)
        return table.with_pieces([table.pieces["a1"].posed(table.pieces["d1"].pose)])

    monkeypatch.setattr(search.Attempt, "run", spoilt)
    with pytest.raises(NoTableFound, match="overlaps"):
        generate("turf-war", seed=1, kit="none", models=1, effort=0)
