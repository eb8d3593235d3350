import pytest

from battlespace.generator import BadInput, BattlespaceError, check, generate, load, save
from battlespace.output.pages.sheet import render_svg

# A barrier holds the centre of 30x22. All else is more than a lane from where a 6x6 building there would stand.
GROUND = """
scenario: turf-war
pieces:
  - {id: w1, kind: barrier, at: [15, 11]}
  - {id: w2, kind: barrier, at: [6, 5]}
  - {id: c1, kind: container, at: [24, 16]}
  - {id: x1, kind: obstacle, at: [6, 17]}
"""


def with_room_made(folder, scenario, ground=GROUND, **options):
    (folder / "ground.yaml").write_text(ground)
    options = {"make_room": True, **options}
    setup = generate(scenario, seed=1, effort=0, models=2, source=folder / "ground.yaml", **options)
    assert check(setup, tolerance=0).violations == ()
    return setup


def places(setup):
    return {piece.id: piece.at for piece in setup.pieces if piece.is_a("terrain")}


def test_only_the_piece_in_the_way_moves_and_the_sheet_lists_it(tmp_path):
    setup = with_room_made(tmp_path, "hostile-takeover")
    at = places(setup)
    assert at.pop("w1") != (15, 11)
    assert at == {"b1": (15, 11), "w2": (6, 5), "c1": (24, 16), "x1": (6, 17)}
    assert [line.split(" from")[0] for line in setup.changes] == ["Move barrier w1", "Add building b1 at the centre."]
    for name in ("table.yaml", "table.csv"):
        save(setup, tmp_path / name)
        assert load(tmp_path / name).changes == setup.changes
    assert "Add building b1 at the centre." in render_svg(setup)


def test_without_the_option_the_refusal_offers_it(tmp_path):
    with pytest.raises(BattlespaceError, match="--make-room"):
        with_room_made(tmp_path, "hostile-takeover", make_room=False)


def test_nothing_moves_where_nothing_is_in_the_way(tmp_path):
    setup = with_room_made(tmp_path, "quarter-mile")
    assert (setup.changes, places(setup)) == ((), {"w1": (15, 11), "w2": (6, 5), "c1": (24, 16), "x1": (6, 17)})


def test_a_kept_piece_is_moved_before_one_is_borrowed(tmp_path):
    ground = GROUND.replace("w1, kind: barrier, at: [15, 11]", "b7, kind: building, at: [24, 5]")
    setup = with_room_made(tmp_path, "hostile-takeover", ground, kit="none")
    assert setup.changes == ("Move building b7 from the south-east to the centre.",)


def test_what_a_scenario_bans_is_taken_away(tmp_path):
    setup = with_room_made(tmp_path, "rgb-wtf", "scenario: turf-war\npieces: [{id: x1, kind: obstacle, at: [6, 17]}]")
    assert sorted(places(setup)) == ["c1", "c2", "c3"]
    assert "Take away obstacle x1 from the north-west." in setup.changes


def test_making_room_needs_a_table_to_start_from():
    with pytest.raises(BadInput, match="needs --from"):
        generate("heist", make_room=True)
