import os
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from made import made, pieces
from ortools.sat.python import cp_model
from scenes import scene

from battlespace.constraints.errors import NoTableFound
from battlespace.generator import check, generate, save
from battlespace.generator.placing import packing, solver, together
from battlespace.generator.placing.together import Stuck
from battlespace.generator.search import attempt, search
from battlespace.scenarios.formats.yaml import json_text
from battlespace.scenarios.setups.file import setup_data

CROWDED = {
    "pieces": [
        {"kind": "container"},
        *({"kind": "barrier", "size": s} for s in ([6, 4], [4, 4], [5, 3], [3, 3], [4, 2], [6, 1], [3, 2], [2, 2])),
    ]
}


@pytest.mark.parametrize("scenario", ["recovery", "heist", "secret-stash", "whats-in-the-box"])
def test_cp_sat_places_every_piece_that_a_rule_binds(scenario, monkeypatch):
    answers, real = set(), solver.PlacementModel.place

    def watched(model, *arguments, **options):
        table = real(model, *arguments, **options)
        answers.update(table.pieces[key].at for unit in model.rows for key in unit.ids if key in table.pieces)
        return table

    monkeypatch.setattr(solver.PlacementModel, "place", watched)
    setup = generate(scenario, seed=5, kit="none", models=3)
    assert {piece.at for piece in setup.pieces if piece.at} <= answers


def test_the_solver_betters_its_hint(monkeypatch):
    def shots(setup):
        return check(setup).report()["fire_lanes"]["open"]

    solved = generate("the-mule", seed=5, kit=CROWDED, use_all=True)
    monkeypatch.setattr(together, "_solve_group", lambda units, table, *_: table)
    drafted = generate("the-mule", seed=5, kit=CROWDED, use_all=True)
    assert not {model.at for model in solved.pieces if model.kind == "model"} <= {p.at for p in drafted.pieces}
    assert shots(solved) <= shots(drafted)


def test_there_is_no_table_without_the_solver(monkeypatch):
    # Not `solver.solve`, which a module that is first imported meanwhile would keep for later tests.
    giving_up = Mock(deterministic_time=0, solve=lambda _: cp_model.UNKNOWN)
    monkeypatch.setattr(cp_model, "CpSolver", lambda: giving_up)
    with pytest.raises(NoTableFound):
        generate("turf-war", seed=1, kit="none", models=2)


def test_effort_0_keeps_a_legal_draft_without_the_solver(monkeypatch):
    monkeypatch.setattr(solver, "solve", lambda *_, **__: pytest.fail("the solver ran"))
    assert check(generate("turf-war", seed=1, effort=0), tolerance=0).legal


def test_the_solver_makes_room_on_a_crowded_table(monkeypatch):
    calls, real = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda *a, **k: calls.append(1) or real(*a, **k))
    for seed in range(3):
        setup = generate("recovery", seed=seed, board="20x16", models=8, kit=CROWDED, use_all=True, effort=0)
        assert check(setup, tolerance=0).legal
        assert len(pieces(setup, "barrier")) == 8
    assert calls


def tightly(monkeypatch, scenario, **options):
    """Every piece that is not on a spot is placed by the means for tight tables."""

    def stuck(units, table, *more):
        if units and table.pieces[units[0].ids[0]].form.diameter:
            raise Stuck(table.pieces[units[0].ids[0]])
        return together.draft(units, table, *more)

    monkeypatch.setattr(attempt, "draft", stuck)
    monkeypatch.setattr(search, "_THINNING", ())
    return generate(scenario, seed=1, kit="none", effort=0, **options)


def test_the_integer_model_finds_a_tight_table(monkeypatch):
    monkeypatch.setattr(packing, "pack_circles", lambda *_: None)
    setup = tightly(monkeypatch, "recovery", board="20x14", models=2, choices={"edge": "north"})
    assert check(setup, tolerance=0).legal


def test_circle_packing_fills_a_strip_with_three_rows_of_bases(monkeypatch):
    # Along 12 in, square rows of 27 mm bases make 2 by 11 in a strip of 3 in. A honeycomb makes 11, 10 and 11.
    setup = tightly(monkeypatch, "quarter-mile", board="24x12", models="1,32")
    assert check(setup, tolerance=0).legal
    assert len(pieces(setup, side="defender")) == 32


def test_the_same_bytes_under_any_hash_seed(tmp_path):
    save(made("secret-stash"), tmp_path / "here.yaml", tmp_path / "here.svg")
    command = [sys.executable, "-m", "battlespace.generator.cli", "generate", "secret-stash", "--seed", "1"]
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    files, variables = ["-o", "there.yaml", "-o", "there.svg"], {**os.environ, "PYTHONHASHSEED": other}
    subprocess.run([*command, *files], cwd=tmp_path, env=variables, capture_output=True, check=True)
    for suffix in ("yaml", "svg"):
        assert (tmp_path / f"here.{suffix}").read_bytes() == (tmp_path / f"there.{suffix}").read_bytes()


def test_the_recorded_options_make_the_table_again():
    first = generate("the-mule", seed=9, board="100cmx70cm", kit=CROWDED, measures={"red": "8cm"}, effort=0)
    assert setup_data(generate("the-mule", seed=first.seed, **first.options)) == setup_data(first)


def test_a_users_scenario_needs_no_code(tmp_path):
    rule = {"pieces": {"tags": "gonk", "side": "attacker"}, "within": {"distance": 1, "of": {"tags": "leader"}}}
    own = scene(rule, drop=[], setup=[{"team": "defender"}, {"team": "attacker", "only": {"tags": "leader"}}])
    (tmp_path / "escort.json").write_text(json_text(own["scenario"]))
    setup = generate(tmp_path / "escort.json", seed=1, kit="none")
    leaders = [model["at"] for model in pieces(setup, "model") if model.get("tags") == ["leader"]]
    for gonk in (model for model in pieces(setup, side="attacker") if model.get("tags") == ["gonk"]):
        assert np.linalg.norm(np.subtract(leaders, gonk["at"]), axis=1).min() <= 1 + 1.063
    assert setup_data(setup)["scenario"]["id"] == "scene"
