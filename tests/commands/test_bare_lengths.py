"""A bare length on the command line is in --units."""

from pathlib import Path

import pytest
from svg_reading import flags_printed

from battlespace.generator import generate, load
from battlespace.output.pages.sheet import sheet_pages

QUICK = "--effort 0 --kit none --models 2 --seed 1"
# a1 reaches half an inch, 1.27 cm, past its strip of 7.62 cm.
TYPED = """scenario: the-mule
pieces:
  - {id: a1, kind: model, side: attacker, at: [7.54, 30], diameter: 2.7}
  - {id: d1, kind: model, side: defender, at: [88.65, 30], diameter: 2.7}
"""


def sides(setup):
    return pytest.approx((setup.board.width * 2.54, setup.board.height * 2.54), abs=0.001)


@pytest.mark.parametrize(
    ("board", "size"), [("90x60", (90, 60)), ("3ft by 60", (91.44, 60)), ("30x22in", (76.2, 55.88))]
)
def test_generate_reads_the_board_and_the_measures_in_its_units(run, board, size):
    line = f"generate turf-war {QUICK} --units cm --set red=8 --set container=12x6 --set yellow=8in -o t.yaml --board"
    assert run(line, board).code == 0
    setup = load("t.yaml")
    assert sides(setup) == size
    lengths = [setup.measures[name] * 2.54 for name in ("red", "container-length", "container-width", "yellow")]
    assert lengths == pytest.approx([8, 12, 6, 20.32], abs=0.001)


def test_inches_serve_in_a_metric_game(run):
    assert run(f"generate classic-firefight {QUICK} --units in --board 48x36 -o t.yaml").code == 0
    assert sides(load("t.yaml")) == (121.92, 91.44)


def test_the_api_and_the_stored_options_stay_in_the_games_unit(run):
    assert sides(generate("turf-war", units="cm", board="30x20", kit="none", effort=0)) == (76.2, 50.8)
    run(f"generate turf-war {QUICK} --units cm --board 90x60 -o t.yaml")
    setup = load("t.yaml")
    assert sides(generate(setup.scenario, seed=setup.seed, **setup.options)) == (90, 60)


def test_the_flags_on_a_sheet_make_the_same_table(run):
    run(f"generate turf-war {QUICK} --units cm --board 90x60 --set red=8 -o t.yaml")
    flags = flags_printed(sheet_pages(load("t.yaml")))
    assert run(f"generate turf-war {flags} -o again.yaml").code == 0
    assert Path("again.yaml").read_bytes() == Path("t.yaml").read_bytes()


@pytest.mark.parametrize("table", ["cqb-raid --site warehouse", "service-denial --board 20x18"])
def test_a_raid_and_a_server_have_their_flags_too(run, table):
    assert run(f"generate {table} --seed 1 -o t.yaml").code == 0
    flags = flags_printed(sheet_pages(load("t.yaml"), view="referee"))
    assert run(f"generate {table.split()[0]} {flags} -o again.yaml").code == 0
    assert Path("again.yaml").read_bytes() == Path("t.yaml").read_bytes()
    assert bool(flags_printed(sheet_pages(load("t.yaml")))) == ("raid" not in table)


@pytest.mark.parametrize(("tolerance", "legal"), [("1.2", False), ("1.3", True), ("1.2in", True)])
def test_check_and_fix_read_the_board_and_the_tolerance_in_their_units(run, tolerance, legal):
    Path("t.yaml").write_text(TYPED)
    flags = f"--units cm --board 90x60 --tolerance {tolerance}"
    assert run(f"check t.yaml {flags}").code == (0 if legal else 1)
    assert ("Nothing had to move" in run(f"fix t.yaml {flags} -o mended.yaml").out) == legal


def test_render_reads_the_board_in_its_units(run):
    Path("t.yaml").write_text(f"units: cm\n{TYPED}")
    assert run("render t.yaml --units cm --board 90x60 --force -o t.svg").code == 0
    assert "90 \N{MULTIPLICATION SIGN} 60 cm" in Path("t.svg").read_text(encoding="utf-8")


def test_a_board_that_is_advised_is_in_the_unit_that_reads_it(run):
    assert "add --board 30x22in." in run(f"generate heist {QUICK} --units cm --eb 100").out
