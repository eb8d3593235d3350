from collections import Counter
from pathlib import Path

import pytest

from battlespace.generator import BadInput, Impossible, check, load
from battlespace.generator.event.plan import plan_event
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.kit_file import terrain_among

CLUB = Path(__file__).parents[2] / "cases" / "club-stock.csv"


def kit(**counts):
    return "pieces:\n" + "".join(f"  - {{kind: {kind}, count: {count}}}\n" for kind, count in counts.items())


@pytest.fixture
def planned(tmp_path):
    def planning(text, **files):
        for name, content in {"open": text, **files}.items():
            (tmp_path / f"{name}.yaml").write_text(content)
        return plan_event(read_event(tmp_path / "open.yaml"), 1)

    return planning


def kinds(plan):
    return [Counter(piece.kind for piece in table.limit.elements()) for table in plan.tables]


def test_a_stock_that_divides_evenly_is_shared_evenly(planned):
    plan = planned("tables: 8\nrounds: [recovery]\nstock: club.yaml", club=kit(container=8, corner=32, barrier=16))
    assert kinds(plan) == [{"container": 1, "corner": 4, "barrier": 2}] * 8


def test_the_piece_that_is_left_over_goes_to_the_table_without_the_building(planned):
    plan = planned("tables: 2\nrounds: [turf-war]\nstock: club.yaml", club=kit(building=1, container=3))
    assert kinds(plan) == [{"building": 1, "container": 1}, {"container": 2}]


def test_each_sort_of_a_clubs_stock_is_shared_evenly_and_in_groups(planned):
    plan = planned(f"tables: 6\nrounds: [data-sweep, recovery, the-mule]\nstock: '{CLUB}'\nterrain: fixed\neb: 150")
    boxes = [Counter(piece.name for piece in table.limit.elements()) for table in plan.tables]

    def shares(*names):
        return sorted(sum(box[name] for name in names) for box in boxes)

    assert shares("Vending machine") == shares("Ladder") == shares("Taxi") == shares("Chain fence") == [2] * 6
    assert (shares("Jersey barrier"), shares("Bus")) == ([5] * 6, [0, 0, 0, 0, 1, 1])
    assert (shares("Shipping container"), shares("Catwalk")) == ([3, 3, 4, 4, 4, 4], [0, 0, 1, 1, 1, 1])
    assert (shares("Big ruin"), shares("Big ruin", "Small ruin")) == ([1, 1, 1, 1, 2, 2], [2, 4, 4, 4, 4, 4])
    assert shares("Hab block", "Noodle bar") == [1, 1, 1, 1, 2, 2]
    # The ladders are 5 in, as only the Hab blocks are.
    assert [box["Catwalk"] for box in boxes if box["Hab block"] == 2] == [1, 1]


@pytest.mark.parametrize(("corners", "shares"), [(4, [0, 0, 2, 2]), (5, [0, 0, 2, 3]), (12, [2, 2, 4, 4])])
def test_corners_go_in_twos_and_the_odd_one_joins_a_ruin(planned, corners, shares):
    plan = planned("tables: 4\nrounds: [turf-war]\nstock: club.yaml", club=kit(corner=corners))
    assert sorted(box["corner"] for box in kinds(plan)) == shares


def test_a_walkway_comes_with_two_roofs_of_one_height_and_the_ladder_for_them(planned):
    club = """pieces:
  - {kind: building, height: 6, count: 2}
  - {kind: building, height: 3}
  - {kind: building, height: 9}
  - {kind: walkway}
  - {kind: ladder, height: 3}
  - {kind: ladder, height: 6}
"""
    tables = planned("tables: 2\nrounds: [turf-war]\nstock: club.yaml", club=club).tables
    heights = [sorted(p.height for p in table.limit.elements() if p.kind != "walkway") for table in tables]
    assert (heights, sum(p.kind == "walkway" for p in tables[0].limit)) == ([[6, 6, 6], [3, 3, 9]], 1)


def test_a_walkway_takes_no_tables_only_building_if_containers_will_carry_it(planned):
    plan = planned("tables: 2\nrounds: [turf-war]\nstock: club.yaml", club=kit(building=2, container=4, walkway=1))
    assert [(box["building"], box["container"]) for box in kinds(plan)] == [(1, 2), (1, 2)]


def test_what_a_round_needs_comes_before_the_groups(planned):
    plan = planned("tables: 2\nrounds: [recovery]\nstock: club.yaml", club=kit(walkway=1, container=2))
    assert [box["container"] for box in kinds(plan)] == [1, 1]


def test_one_building_too_few_is_refused_with_what_is_missing(planned):
    event = "tables: 3\nrounds: [recovery, hostile-takeover]\nstock: club.yaml"
    assert len(planned(event, club=kit(building=3, container=3)).tables) == 3
    with pytest.raises(Impossible, match=r"It would serve 2\.\n  Missing: 1 building\. Hostile Takeover needs 1 "):
        planned(event, club=kit(building=2, container=3))


def test_a_barricade_needs_the_length_of_its_line(planned):
    # On 30x22 the line is 22 in long, which takes 8 obstacles of 3 in. 15 are 45 in, and still do not divide.
    event = "tables: 2\nboard: 30x22\nrounds: [crossing-barricades]\nstock: club.yaml"
    assert kinds(planned(event, club=kit(obstacle=16))) == [{"obstacle": 8}] * 2
    with pytest.raises(Impossible, match=r"It would serve 1\.\n  There is only just enough"):
        planned(event, club=kit(obstacle=15))
    with pytest.raises(Impossible, match="Missing: 2 in of obstacles or barriers"):
        planned(event, club=kit(obstacle=14))


def test_a_large_event_may_have_fifty_pieces_a_table(planned):
    event = "tables: 13\nrounds: [turf-war]\nstock: club.yaml"
    assert kinds(planned(event, club=kit(obstacle=650))) == [{"obstacle": 50}] * 13
    with pytest.raises(BadInput, match="at most 650 pieces"):
        planned(event, club=kit(obstacle=651))


def test_one_map_for_all_takes_the_same_pieces_for_each(planned):
    plan = planned("tables: 3\nmaps: per-round\nrounds: [turf-war]\nstock: club.yaml", club=kit(building=2, corner=7))
    assert kinds(plan) == [{"corner": 2}]


def test_a_table_with_a_box_of_its_own_takes_nothing_from_the_stock(planned):
    event = "tables: 3\nrounds: [turf-war]\nstock: club.yaml\nboxes: {2: ruins.yaml}"
    plan = planned(event, club=kit(container=4), ruins=kit(corner=6))
    assert kinds(plan) == [{"container": 2}, {"corner": 6}, {"container": 2}]
    assert "gives each table about 12% of the terrain" in plan.notes[0]  # 2 * 23 of 0.56 * 660 square inches


def test_random_rounds_skip_what_the_stock_cannot_serve(planned):
    plan = planned(f"tables: 1\nrounds: [{'random, ' * 8}]\nstock: club.yaml", club=kit(corner=2))
    assert {order.scenario for order in plan.tables[0].rounds} == {
        *("turf-war", "the-mule", "data-sweep", "frame-up", "quarter-mile", "corporate-ladder", "hot-zone")
    }


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("stock: city\nkit: starter", "open.yaml:3  stock is shared"),
        ("boxes: {3: starter}", "there is no table 3"),
        ("boxes: {1: starter}\nmaps: per-round", "needs a map of its own"),
        ("stock: cupboard.yaml", "open.yaml:3  cupboard.yaml"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(run, lines, message):
    Path("open.yaml").write_text(f"tables: 2\nrounds: [turf-war]\n{lines}\n")
    result = run("event open.yaml -o pack")
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_pack_never_overdraws_its_stock(run):
    owned = {"building": 2, "container": 3, "barrier": 5}
    Path("club.yaml").write_text(kit(**owned))
    rounds = "rounds: [recovery, hostile-takeover]"
    Path("open.yaml").write_text(f"tables: 2\n{rounds}\nstock: club.yaml\neffort: 0\nmodels: 2\nbriefings: false\n")
    assert run("event open.yaml -o pack").code == 0
    packed = Counter()
    for table in ("01", "02"):
        first, second = (load(path) for path in Path("pack").glob(f"round-*-table-{table}.yaml"))
        assert (check(first).legal, check(second).legal) == (True, True)
        packed.update(piece.kind for piece in (terrain_among(first.pieces) | terrain_among(second.pieces)).elements())
    assert packed <= Counter(owned)
