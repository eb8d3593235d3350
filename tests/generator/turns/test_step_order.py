"""Each scenario's steps, written out from its rulebook. A role and a word is one turn, on a typed table."""

from itertools import groupby

import pytest
from scenes import COMBAT_ZONE, ROOT, typed
from turns import bare, played, turn_of

from battlespace.constraints.turns.progress import Progress
from battlespace.generator import check, generate, load, next_step
from battlespace.generator.turns.play import play_out, without_players_part

ATTACKER_FIRST = "attacker model, defender model"
DEFENDER_FIRST = "defender model, attacker model"


def in_turn(kind, first, second, count):
    return ", ".join(f"{(first, second)[number % 2]} {kind}" for number in range(count))


def stash(corners, models):
    return (
        f"{in_turn('corner', 'defender', 'attacker', corners)}, defender objective, attacker objective, "
        f"defender defender-half, attacker attacker-half, {in_turn('model', 'defender', 'attacker', models)}"
    )


def models_in(name):
    return sum(piece["kind"] == "model" for piece in typed(name)["pieces"])


ORDERS = {
    "turf-war": f"defender quarter, {DEFENDER_FIRST}",
    "the-mule": f"attacker edge, {ATTACKER_FIRST}, defender mule",
    "data-sweep": f"attacker half, {ATTACKER_FIRST}, {in_turn('objective', 'attacker', 'defender', 4)}",
    "frame-up": f"{ATTACKER_FIRST}, attacker carrier",
    "quarter-mile": f"defender edge, {DEFENDER_FIRST}",
    "recovery": f"{in_turn('objective', 'attacker', 'defender', 5)}, attacker edge, {ATTACKER_FIRST}",
    "corporate-ladder": f"defender quarter, {DEFENDER_FIRST}",
    "heist": f"defender quarter, {DEFENDER_FIRST}",
    "crossing-barricades": f"defender edge, {DEFENDER_FIRST}",
    "hot-zone": "defender corner, defender model",
    "corporate-affairs": f"defender quarter, {DEFENDER_FIRST}",
    "secret-stash": stash(8, models_in("secret-stash")),
    "secret-stash-small": stash(4, models_in("secret-stash-small")),
    "hostile-takeover": DEFENDER_FIRST,
    "pit-fight": in_turn("model", "defender", "attacker", models_in("pit-fight")),
    "whats-in-the-box": "defender container, defender value, defender model, headhunter edge, headhunter model, "
    "headhunter head",
    "from-on-high": f"attacker edge, {ATTACKER_FIRST}",
    "tick-tick-boom": f"{in_turn('container', 'defender', 'arsonist', 15)}, "
    f"{in_turn('objective', 'arsonist', 'defender', 4)}, arsonist edge, arsonist model, defender model",
    "rgb-wtf": "champ edge, champ container, contender container, underdog container",
    "cheap-to-shoot-firefight": "desperado objective, el-capitan boat, el-capitan model, desperado model",
    "a-pirate-life-for-three": "late model, timely model, early model",
}


def order_of(setups):
    """A run of like turns counts once."""
    *turns, last = map(turn_of, setups)
    assert last == "done"
    return ", ".join(turn for turn, _ in groupby(turns))


def test_every_scenario_has_its_order_here():
    assert set(COMBAT_ZONE) <= ORDERS.keys()


@pytest.mark.parametrize("name", ORDERS)
def test_the_steps_come_in_the_rulebooks_order_and_end_legal(name):
    stages = played(name)
    assert order_of(stages) == ORDERS[name]
    verdict = check(stages[-1], tolerance=0)
    assert verdict.legal and not verdict.under_way


def test_the_leaders_go_into_the_pit_first_and_then_duel():
    first, second, third = (next_step(setup) for setup in played("pit-fight")[:3])
    assert "leader" in first.piece.tags and "leader" in second.piece.tags and len(first.pieces + second.pieces) == 2
    assert third.text.startswith("The duel") and "duel" not in first.text + second.text


def test_only_the_fixed_pieces_are_down_at_the_start():
    def down(name, kind):
        return sum(piece.kind == kind and piece.at is not None for piece in bare(name).pieces)

    assert [down("recovery", "objective"), down("data-sweep", "objective"), down("heist", "terminal")] == [0, 2, 4]
    assert [down("secret-stash", "corner"), down("secret-stash", "objective")] == [0, 0]
    assert [down("whats-in-the-box", "container"), down("whats-in-the-box", "objective")] == [1, 0]
    assert not any(down(name, "model") for name in ORDERS)


def test_the_classic_firefight_has_the_defender_choose_and_deploy_first():
    start = generate("classic-firefight", seed=1, effort=0, kit="none", models=3, players_place=True)
    stages = [start, *(stage.setup for stage in play_out(Progress(start), 1).steps)]
    assert order_of(stages) == f"defender edge, {DEFENDER_FIRST}"
    assert check(stages[-1]).legal


def test_a_stored_scenario_with_no_order_has_its_edge_first_and_its_secret_last():
    start = without_players_part(load(ROOT / "tests/stored/own-scenario.yaml"))
    stages = [start, *(stage.setup for stage in play_out(Progress(start), 1).steps)]
    assert order_of(stages) == "courier edge, courier model, watcher model, watcher package"
    assert check(stages[-1]).legal
