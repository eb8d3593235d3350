from itertools import combinations, product

import pytest
from scenes import setup_of
from servers import broken, model, operation, server_of_seed, typed

from battlespace.constraints.games.aetherium.checker import nearest_walks
from battlespace.constraints.games.aetherium.operation import square_names
from battlespace.generator import BadInput, Impossible, NoTableFound, check, generate
from battlespace.generator.games.aetherium import search
from battlespace.geometry.squares import rim
from battlespace.scenarios.setups.file import setup_data

SEEDS = (1, 2, 3)


def read_back(server):
    again = setup_of(setup_data(server))
    assert check(again, tolerance=0).violations == ()
    return again


@pytest.mark.parametrize("seed", SEEDS)
def test_a_server_is_legal_spread_and_even(seed):
    server = read_back(server_of_seed(seed))
    play = check(server).report()
    assert [pylon["room"] for pylon in play["pylons"].values()] == [8] * 4
    assert max(nearest_walks(play)) - min(nearest_walks(play)) <= 1
    for one, other in combinations(server.placed("schema"), 2):
        assert server.next_to(one).isdisjoint(server.covers[other.id])
    assert len({(post.at[0] > 8, post.at[1] > 8) for post in server.placed("node", "pylon")}) == 4
    assert [piece.side for piece in server.pieces if piece.kind == "deployment-token"] == ["first", "second"] * 4


def test_seeds_differ():
    assert len({server_of_seed(seed).under("schema") for seed in SEEDS}) == len(SEEDS)


def test_options_are_met_and_remake_the_server():
    options = {"board": "14x18", "models": "3,7", "measures": {"large": "5x3"}, "impassable": ["h3-I12", "a1"]}
    server = read_back(generate("service-denial", seed=5, effort=0, **options))
    assert (server.board.width, server.room_needed, len(server.marked)) == (18, 7, 21)
    assert len(server.covers["large-1"]) == 15
    assert setup_data(generate(server.scenario, seed=server.seed, **server.options)) == setup_data(server)


def test_walks_are_evened_out_round_impassable_squares():
    walks = nearest_walks(check(generate("service-denial", seed=9, impassable="G7-H9")).report())
    assert max(walks) - min(walks) <= 1


def test_an_own_operation_has_its_shapes_and_rulings():
    shapes = [["XXX", "XXX", "XX."], ["XXXX", ".XX."]]
    schemas = {"large": {"count": 1, "holds": "node"}, "medium": {"count": 2, "holds": "pylon", "shapes": shapes}}
    own = operation(schemas=schemas, die=["1", "2", "2"], bare_squares="impassable")
    server = read_back(generate(own, seed=1, effort=0))
    assert [len(server.covers[key]) for key in ("medium-1", "medium-2")] == [8, 6]
    assert server.passable < server.under("schema")


def test_a_server_with_no_square_to_spare_is_found():
    server = read_back(generate("service-denial", seed=1, board="14x4", effort=0))
    assert server.under("schema") == server.grid


def test_kept_pieces_stay_and_the_rest_are_laid_again():
    source = typed(model("a", (0.5, 0.5)), top={"impassable": "P1"})
    server = read_back(generate("service-denial", seed=1, source=source, keep=["L1", "n2", "f1", "a"], effort=0))
    assert [key for key in source.by_id if key in server.by_id] == ["L1", "L2", "M1", "n2", "p1", "f1", "a"]
    assert all(server.by_id[key] == source.by_id[key] for key in server.options["keep"])
    assert server.marked == {(15, 0)}


def test_a_pylon_that_was_kept_in_a_corner_keeps_its_warning():
    source = typed(M1={"at": [2, 1]}, p1={"at": [0.5, 0.5]})
    assert broken(generate("service-denial", seed=1, source=source, keep="p1", effort=0), "warning") == [
        "room-to-enter"
    ]


@pytest.mark.parametrize(
    ("options", "conflict", "change"),
    [
        ({"models": 9}, "a pylon has 8 squares next to it", "--models 8"),
        ({"board": "8x7"}, "cannot all lie on a server of 8x7", "--board 8x8"),  # even sides cannot fill 7 rows
        ({"board": "20x3"}, "large-1 does not fit", "--board 20x4"),
        ({"impassable": "A1-P16"}, "has no place for node-1", "mark no square"),
    ],
)
def test_a_proof_names_the_conflict_and_a_change_that_works(options, conflict, change):
    with pytest.raises(Impossible, match=f"{conflict}.*\n.*{change}"):
        generate("service-denial", seed=1, effort=0, **options)


def test_kept_pieces_that_overlap_are_a_proof():
    with pytest.raises(Impossible, match="overlaps"):
        generate("service-denial", source=typed(S2={"at": [14, 6]}), keep="L2,S2")


def test_running_out_of_work_is_no_proof(monkeypatch):
    monkeypatch.setattr(search, "_TRIES", 0)
    monkeypatch.setattr(search, "_EXACT_WORK", 1e-9)
    monkeypatch.setattr(search, "_tried_changes", lambda blank: [])
    with pytest.raises(NoTableFound) as ending:
        generate("service-denial", seed=1, board="8x7", effort=0)
    assert "impossible" not in str(ending.value)


def possible(marked, need, open_ground):
    """By trying everything: two dominoes with a pylon each, on 4x2 squares."""
    grid = set(product(range(4), range(2)))
    spots = [(post, {post, other}) for post in grid - marked for other in rim({post}, 4) & grid]
    for (one, first), (two, second) in combinations(spots, 2):
        free = (grid if open_ground else first | second) - marked - {one, two}
        if first.isdisjoint(second) and all(len(rim({post}, 8) & free) >= need for post in (one, two)):
            reached = rim({one}, 8) & free
            for _ in grid:
                reached |= rim(reached, 8) & free
            if reached & rim({two}, 8):
                return True
    return False


@pytest.mark.parametrize("bare", ["passable", "impassable"])
def test_the_proofs_agree_with_trying_everything(bare, monkeypatch):
    monkeypatch.setattr(search, "_tried_changes", lambda blank: [])
    monkeypatch.setattr(search, "_TRIES", 0)
    schemas = {"small": {"count": 2, "holds": "pylon", "shapes": ["XX"]}}
    own, answers = operation(schemas=schemas, die=["A", "B"], bare_squares=bare, board=[4, 2]), set()
    walls = [set(), {(1, 0), (1, 1)}, {(1, 0), (2, 1)}, {(1, 0), (1, 1), (2, 0), (2, 1)}, {(0, 0), (2, 0), (2, 1)}]
    for marked, need in product(walls, range(1, 6)):
        try:
            found = bool(generate(own, seed=1, models=need, impassable=square_names(marked)))
        except Impossible:
            found = False
        assert found == possible(marked, need, bare == "passable"), (marked, need)
        answers.add(found)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": "16.5x16"}, "--board: .*whole number"),
        ({"board": "61x16"}, "from 1 to 60"),
        ({"impassable": "Z1"}, "--impassable: Z1 is off the server"),
        ({"measures": {"lage": "5x5"}}, 'Did you mean "large"'),
        ({"measures": {"small": "2.5x2"}}, "whole number"),
        ({"keep": "L1"}, "needs --from"),
        ({"kit": "city"}, "no meaning in Aetherium"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        generate("service-denial", **options)
