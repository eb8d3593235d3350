"""`--auto` plays for its side. The boards are 30 by 22."""

from scenes import model, piece, token
from turns import bare, opened

from battlespace.constraints.turns.progress import Progress
from battlespace.generator import check, place
from battlespace.generator.turns import play
from battlespace.geometry.distances import gaps
from battlespace.geometry.shapes import Poses


def test_an_objective_goes_towards_its_own_side_and_leaves_it_room():
    pieces = [piece("container", "c1", (15, 11)), model("a1", (1, 1)), model("d1", (29, 1)), token("o1", (15, 4))]
    data = {
        "scenario": "recovery",
        "choices": {"edge": "west"},
        "options": {"choices": {"edge": "west"}},
        "pieces": pieces,
    }
    first = place(opened(data), auto=True, seed=1)
    second = place(first.setup, auto=True, seed=1)
    assert first.setup.pieces[-1].at[0] < 12 and second.setup.pieces[-1].at[0] > 18
    assert all(2 < step.setup.pieces[-1].at[1] < 20 for step in (first, second))
    assert first.warnings == second.warnings == ()


def test_a_model_takes_the_only_cover():
    # A building 6 in square stands 3 in from the west edge, from 14 to 20 in north.
    pieces = [piece("building", "b1", (6, 17)), model("a1", (1, 1)), model("d1", (29.4, 1))]
    start = place(opened({"scenario": "the-mule", "pieces": pieces}), choose={"edge": "west"}).setup
    for seed in range(3):
        x, y = next(p.at for p in place(start, auto=True, seed=seed).setup.pieces if p.id == "a1")
        assert x < 3 and 14 < y < 21


def test_the_chooser_takes_the_edge_nearest_the_objectives():
    spots = [(11, 3), (11, 7), (11, 15), (11, 19), (15, 17)]
    pieces = [piece("container", "c1", (15, 11)), model("a1", (1, 1)), model("d1", (29, 1))]
    setup = opened({"scenario": "recovery", "pieces": pieces})
    for spot in spots:
        setup = place(setup, at=spot).setup
    assert place(setup, auto=True, seed=1).setup.choices == {"edge": "west"}


def test_room_is_shown_by_a_legal_table_with_no_step_weighed(monkeypatch):
    start = Progress(bare("recovery"))
    monkeypatch.delattr(play, "_Outlook")
    game = play.play_out(start, 1, wanted=0)
    verdict = check(game.steps[-1].setup, tolerance=0)
    assert not game.stuck and verdict.legal and not verdict.under_way


def test_steps_are_weighed_after_all_where_haste_finds_no_room(monkeypatch):
    monkeypatch.setattr(play._Player, "_any", lambda *_: None)
    assert not play.play_out(Progress(bare("the-mule")), 1, wanted=0).stuck


def test_haste_puts_no_ruined_corner_round_another_piece():
    # A corner of 4 by 4 in could stand with a crate between its legs, where its marker has to go.
    crates = [piece("obstacle", f"x{x}-{y}", (x, y), size=[1, 1]) for x in range(3, 44, 9) for y in range(3, 30, 9)]
    start = Progress(
        opened({"scenario": "secret-stash", "pieces": [*crates, model("a1", (1, 1)), model("d1", (29, 1))]})
    )
    for seed in range(4):
        table = play._Player(start, start.table, seed, 0).play(start, None, well=0).steps[7].table
        spans = [Poses(corner.form.spanned, corner.at, corner.angle) for corner in table.placed() if corner.form.wall]
        assert len(spans) == 8
        assert all(gaps(span, table.pieces[crate["id"]].shape)[0] > 0 for span in spans for crate in crates)
