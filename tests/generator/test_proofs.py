import pickle
import re

import numpy as np
import pytest
import shapely
from known_tables import own_table, proof_of, request_met_by, table_on_the_limit
from made import made
from scenes import TABLE_NAMES, model, piece, setup_of, token, typed

from battlespace.constraints.checking.checker import readings
from battlespace.generator import Impossible, NoTableFound, check, generate
from battlespace.generator.api import table_request
from battlespace.generator.placing.budget import Budget, Depth
from battlespace.generator.proofs.counts import capacity
from battlespace.generator.proofs.prover import Prover, proof_text
from battlespace.generator.proofs.schedule import advise
from battlespace.generator.search import search
from battlespace.generator.search.piece_list import with_teams
from battlespace.generator.search.search import generate_setup

TEAMS = [model("a1", (0.5, 0.5)), model("d1", (1.5, 0.5))]
FIVE = {"pieces": {"kind": "objective"}, "count": {"exactly": 5}}


def asked(scenario, **options):
    return table_request(scenario, **{"seed": 1, "kit": "none", "effort": 0, **options})


def own_request(rules, board, **options):
    return asked(own_table(rules, TEAMS, board).scenario, board=board, **{"measures": {"base": 1}, **options})


def test_recovery_on_10x8_is_proved_impossible_and_the_change_offered_works():
    options = {"seed": 1, "models": 8, "kit": "none", "effort": 0}
    with pytest.raises(Impossible) as caught:
        generate("recovery", board="10x8", **options)
    message, rules = str(caught.value), set(caught.value.rules)
    assert "at least YELLOW (7 in) from each objective" in message
    assert "10 in by 8 in with 8 models a side" in message
    assert "of the objectives (1 in across), and 5 are needed" in message
    assert {"objectives", "objectives-apart", "models-clear-of-objectives"} <= rules
    assert rules.isdisjoint({"cargo", "cargo-at-centre", "objectives-near-centre", "teams", "supported"})
    assert check(generate("recovery", board=re.search(r"--board (\w+)", message)[1], **options), tolerance=0).legal
    assert pickle.loads(pickle.dumps(caught.value)).rules == caught.value.rules


def test_recovery_on_16x12_gets_a_table(monkeypatch):
    # The plain attempts all fail here, so the test goes straight to the bounds and the tight ones.
    monkeypatch.setattr(search, "_THINNING", ())
    monkeypatch.setattr(search, "_SAME_CHOICES", 0)
    assert check(generate("recovery", seed=1, board="16x12", models=8, kit="none", effort=0), tolerance=0).legal


def test_a_request_that_succeeds_seeks_no_proof(monkeypatch):
    monkeypatch.setattr(Prover, "prove", lambda *_: pytest.fail("a proof was sought"))
    assert generate_setup(asked("recovery")).pieces


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_no_typed_table_is_called_impossible(name):
    assert not proof_of(request_met_by(setup_of(typed(name)), tolerance=None), Depth.BOUNDS, work=5)


def test_no_generated_table_is_called_impossible_even_if_all_of_it_is_kept():
    setup = made("recovery")
    assert not proof_of(request_met_by(setup, use_all=True), Depth.BOUNDS, work=5)
    assert not proof_of(request_met_by(setup, source=setup, keep=[p.id for p in setup.pieces]), Depth.BOUNDS, work=5)


@pytest.mark.parametrize("seed", range(2))
def test_no_table_that_just_meets_odd_rules_is_called_impossible(seed):
    assert not proof_of(request_met_by(table_on_the_limit(seed)), work=0.8)


def test_a_row_of_bases_that_just_fits_is_possible_and_one_more_is_not():
    # Ten bases of 1 in touch each other along an edge of 10 in.
    rules = [{"pieces": {"side": "attacker"}, "fully_within": {"distance": 1, "of": "edge"}}]
    row = [model(f"a{n}", (n + 0.5, 0.5)) for n in range(10)]
    setup = own_table(rules, [*row, model("d1", (5, 3))], (10, 6), choices={"edge": {"among": "edges"}})
    assert not proof_of(request_met_by(setup))
    ask = {"board": "10x6", "measures": {"base": 1}}
    assert proof_of(asked(setup.scenario, models="11,1", **ask))
    # A short edge holds only six, which matters only once it is chosen.
    assert proof_of(asked(setup.scenario, models="7,1", choices={"edge": "west"}, **ask))


def test_the_solver_proves_what_the_bounds_cannot():
    # Five points in a square of side 10 are at best its corners and its middle, 7.07 apart. A token is 1 in across.
    def rules(gap):
        return [FIVE, {"pieces": {"kind": "objective"}, "at_least": {"distance": gap, "from": {"kind": "objective"}}}]

    spots = [(0.5, 0.5), (10.5, 0.5), (0.5, 10.5), (10.5, 10.5), (5.5, 5.5)]
    pieces = [model("a1", (3, 3)), model("d1", (7, 3)), *(token(f"o{n}", at) for n, at in enumerate(spots))]
    assert not proof_of(request_met_by(own_table(rules(6.071), pieces, (11, 11))), work=0.6)
    assert not proof_of(own_request(rules(7.2), (11, 11)), Depth.PROBES, work=2)
    assert proof_of(own_request(rules(7.2), (11, 11)), work=2)


def test_a_piece_that_fits_only_aslant_is_possible():
    # Along the diagonal of a 10 in square, a piece 1 in wide may be 14.14 - 1 long.
    def kit(length):
        return {"pieces": [{"kind": "barrier", "size": [length, 1]}]}

    pieces = [model("a1", (9, 1)), model("d1", (1, 9)), piece("barrier", "w", (5, 5), size=[13.14, 1], angle=45)]
    assert not proof_of(request_met_by(own_table([], pieces, (10, 10)), use_all=True))
    assert "fits nowhere" in proof_of(own_request([], (10, 10), kit=kit(13.3), use_all=True)).causes[0]


def test_use_all_may_cover_the_whole_table_and_no_more():
    def with_strips(count):
        kit = {"pieces": [{"kind": "barrier", "size": [10, 1], "count": count}]}
        return proof_of(own_request([], (10, 8), kit=kit, use_all=True))

    assert not with_strips(8)
    assert "covers 90 square in" in with_strips(9).causes[0]


def test_reserves_that_a_rule_allows_count():
    # Only the arsonist must deploy.
    assert not proof_of(asked("tick-tick-boom", board="12x10", models="6,200"))
    assert proof_of(asked("tick-tick-boom", board="12x10", models="200,6"))


def test_a_warning_is_no_ground_for_a_proof():
    rule = {"pieces": {"kind": "model"}, "at_least": {"distance": 20, "from": "rivals"}}
    assert proof_of(own_request([rule], (10, 8)))
    assert not proof_of(own_request([{**rule, "severity": "warning"}], (10, 8)))


def test_each_share_of_a_split_needs_its_room():
    # Only one base of 1 in lies fully within half an inch of a point.
    parts = [
        {"share": "half-down", "fully_within": {"distance": 0.5, "of": "centre"}},
        {"share": "rest", "touching": "edges"},
    ]
    rules = [{"pieces": {"side": "attacker"}, "split": parts}]
    assert not proof_of(own_request(rules, (10, 8), models="3,1"))
    assert proof_of(own_request(rules, (10, 8), models="4,1"))


def test_a_piece_cannot_be_near_one_that_is_far_away():
    rules = [
        {"pieces": {"side": "defender"}, "centred": {"distance": 0.5, "of": "centre"}},
        {"pieces": {"side": "attacker"}, "touching": "edges"},
    ]

    def near(distance):
        rule = {"pieces": {"side": "attacker"}, "within": {"distance": distance, "of": "rivals"}}
        return proof_of(own_request([*rules, rule], (20, 20), models=1))

    assert not near(8)  # from 10, less a base, half a base and the half inch off the centre
    assert near(7.5)


def test_steps_that_bring_too_few_prove_nothing():
    own = own_table([FIVE], TEAMS, (30, 22), setup=[{"kind": "objective", "count": 4}]).scenario
    with pytest.raises(NoTableFound, match="Mend the scenario's steps") as caught:
        generate(own, seed=1)
    assert caught.value.rules == ("rule-0",)


@pytest.mark.parametrize(
    ("pieces", "way_out"),
    [
        ({"kind": "objective", "side": "attacker"}, "Mend the scenario's steps"),
        ({"kind": "objective", "tags": "loot"}, "Mend the scenario's steps"),
        ({"kind": "model", "tags": "medic"}, "--team"),
    ],
)
def test_a_tag_or_side_that_a_typed_table_could_give_proves_nothing(pieces, way_out):
    typed_pieces = [model("a1", (3, 3), tags=["medic"]), TEAMS[1], token("o1", (5, 5), side="attacker", tags=["loot"])]
    setup = own_table([{"pieces": pieces, "count": {"exactly": 1}}], typed_pieces, (10, 8))
    with pytest.raises(NoTableFound, match=way_out):
        generate_setup(request_met_by(setup))


def test_a_count_that_cannot_be_met_gives_both_numbers():
    with pytest.raises(Impossible, match="is 1 attacker model on the table and there must be exactly 2") as caught:
        generate_setup(asked("frame-up", models="1,6"))
    assert "with 1 attacker model and 6 defender models" in str(caught.value)


def test_kept_pieces_are_named_as_the_cause_and_keeping_the_terrain_is_offered():
    rules = [{"pieces": {"side": "attacker"}, "touching": "edges"}]
    source = own_table(rules, [model("a1", (5, 4)), TEAMS[1], piece("barrier", "w", (5, 6))], (10, 8))
    with pytest.raises(Impossible, match="2 pieces kept in place") as caught:
        generate(source.scenario, seed=1, source=source, keep="w,a1", kit="none", effort=0)
    assert "cannot all stay where they are" in str(caught.value)
    assert str(caught.value).endswith("use --keep terrain.")


def advice(request, works):
    advise(refusal := NoTableFound(), request, lambda _: works, Budget(), work=5, scale=1)
    return str(refusal)


def test_a_larger_board_is_offered_in_the_unit_asked_for():
    # 20 by 16 in is 50.8 by 40.64 cm.
    options = {"board": "10x8", "units": "cm"}
    assert "use --board 51cmx41cm" in advice(asked("turf-war", **options), works=True)


def test_a_base_too_wide_for_its_strip_is_impossible_unless_it_deploys_by_its_own_card():
    def with_boss(**keys):
        teams = [{"name": "Big", "models": [{"name": "Boss", "rank": "leader", "base": "4in", **keys}]}]
        return asked("the-mule", teams=[*teams, {"name": "Plain", "models": [{"name": "Al", "rank": "leader"}]}])

    assert not proof_of(with_boss(keywords=["special-deployment"]), Depth.BOUNDS)
    assert proof_of(request := with_boss(), Depth.BOUNDS)
    # With team files, --models would be refused.
    assert "--models" not in (untried := advice(request, works=False))
    assert "team files" in untried


def test_giving_up_on_a_warning_says_that_check_would_let_it_pass():
    rule = {"pieces": {"kind": "model"}, "at_least": {"distance": 20, "from": "rivals"}, "severity": "warning"}
    with pytest.raises(NoTableFound, match="generate insists on rule-0, where check only warns") as caught:
        generate_setup(own_request([rule], (10, 8), models=1), patience=0.0)
    assert "rule-0: Each model should be at least 20 in from each rival." in str(caught.value)


def test_giving_up_names_what_was_hardest_and_keeps_to_its_work():
    # Fifteen containers cover more than this board, but they may be stacked, so nothing is proved.
    work = Budget()
    with pytest.raises(NoTableFound, match="no room for a container") as caught:
        generate_setup(asked("tick-tick-boom", board="12x10"), patience=0.05, budget=work)
    assert "impossible" not in str(caught.value).lower()
    assert caught.value.rules == ("containers-linked",)
    assert work.used < 1


def test_a_limit_on_work_ends_its_own_block_only():
    reached, budget = [], Budget()
    with budget.limit(3) as outer:
        with budget.limit(1):
            budget.spend(2)
            reached.append("inner")
        reached.append("between")
        with budget.limit(10):
            budget.spend(2)
        reached.append("after")
    assert (reached, outer.used) == (["between"], 4)


@pytest.mark.parametrize("seed", range(20))
def test_a_region_holds_no_more_than_its_capacity(seed):
    rng = np.random.default_rng(seed)
    honeycomb = np.array([(x + y % 2 / 2, y * 3**0.5 / 2) for x in range(8) for y in range(rng.integers(1, 7))])
    points = shapely.multipoints(honeycomb[rng.random(len(honeycomb)) < rng.uniform(0.5, 1.2)])
    region = shapely.affinity.rotate(shapely.concave_hull(points, rng.random()).buffer(0.001), rng.uniform(0, 90))
    assert capacity(region, 1, Budget()) >= len(points.geoms)


def test_the_capacity_of_a_bent_strip_follows_the_bend():
    bend = shapely.LineString([(10, 0), (0, 0), (0, 10)]).buffer(0.001)
    assert 21 <= capacity(bend, 1, Budget()) <= 23


@pytest.mark.parametrize(
    ("entry", "proved"),
    [({"kind": "corner"}, True), ({"kind": "ruin", "floors": [3]}, False), ({"kind": "walkway"}, False)],
)
def test_a_crowd_is_not_called_impossible_where_the_kit_lets_one_model_stand_over_another(entry, proved):
    request = asked("the-mule", board="20x8", models=60, kit={"pieces": [entry]})
    assert bool(proof_of(request, Depth.BOUNDS, work=5)) == proved


def test_a_proof_that_passes_over_the_floors_of_a_built_in_kit_says_so():
    request = asked("the-mule", board="20x8", models=60, kit="starter")
    table = with_teams(request, request.blank_setup().table())
    ways = list(readings(table, request.blank_setup()))
    assert "no model stands over another" in proof_text(proof_of(request, Depth.BOUNDS, work=5), request, ways, None)
