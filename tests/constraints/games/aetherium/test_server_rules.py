import pytest
from servers import broken, model, typed

from battlespace.constraints.games.aetherium.operation import block_names, named_squares
from battlespace.generator import BadInput, check
from battlespace.geometry.squares import square_name
from battlespace.geometry.zones import Board

ELL = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]]
CLOSED = {"bare_squares": "impassable"}
IN_THE_CORNER = {"M1": {"at": [2, 1]}, "p1": {"at": [0.5, 0.5]}}


def test_a_server_typed_with_the_fewest_keys_is_legal():
    server = typed()
    assert check(server, tolerance=0).violations == ()
    assert [server.where(server.by_id[key]) for key in ("L1", "M1", "S1", "p1")] == ["C11-F14", "C3-F4", "H8-I9", "D3"]


def case(rule, allowed, rejected, severity="error"):
    return pytest.param(rule, severity, allowed, rejected, id=rule)


def change(*added, **changes):
    return added, changes


@pytest.mark.parametrize(
    ("rule", "severity", "allowed", "rejected"),
    [
        case("schemas", change(), change({"id": "S3", "kind": "schema", "tags": ["small"], "at": [1, 8]})),
        case("schemas", change(S1={"tags": ["small", "ruin"]}), change(S1={"tags": ["medium"]})),
        case("schemas", change(S1={"size": [2, 2]}), change(S1={"size": [2, 2], "tags": []})),
        case("nodes", change(), change(n2=None)),
        case("pylons", change(), change(p4=None, f4=None, s4=None)),
        case("on-the-grid", change(M1={"angle": 90}), change(M1={"angle": 80})),
        case("on-the-grid", change(L1={"at": [5, 12]}), change(L1={"at": [4.5, 12]})),
        case("on-the-grid", change(L1={"size": [3, 3], "at": [3.5, 11.5]}), change(L1={"size": [3, 3]})),
        case("on-the-grid", change(n1={"diameter": 1}), change(n1={"at": [3, 11]})),
        case("on-the-grid", change(model("a", (0.5, 0.5), diameter=1)), change(model("a", (1, 0.5)))),
        case("on-the-grid", change(M1={"outline": ELL, "at": [3, 2]}), change(M1={"outline": ELL[:3], "at": [3, 2]})),
        case("on-the-server", change(S2={"at": [15, 9]}), change(S2={"at": [16, 9]}, p4={"at": [15.5, 8.5]})),
        case("on-the-server", change(model("a", (0.5, 0.5))), change(model("a", (0.5, -0.5)))),
        case(
            "no-overlap",
            change(S2={"at": [14, 7]}, p4={"at": [14.5, 6.5]}),
            change(S2={"at": [14, 6]}, p4={"at": [14.5, 6.5]}),
        ),
        case("on-its-schema", change(n1={"at": [5.5, 13.5]}), change(n1={"at": [6.5, 13.5]})),
        case("on-its-schema", change(), change(n1={"on_top_of": None})),
        case(  # E3 is on the ell, and E4 in its crook
            "on-its-schema",
            change(M1={"outline": ELL, "at": [3, 2]}, p1={"at": [4.5, 2.5]}),
            change(M1={"outline": ELL, "at": [3, 2]}, p1={"at": [4.5, 3.5]}),
        ),
        case("on-its-schema", change(model("a", (2.5, 2.5))), change(model("a", (1.5, 2.5), on_top_of="M1"))),
        case("schema-holds", change(), change(n1={"at": [5.5, 3.5], "on_top_of": "M1"})),
        case("schema-holds", change(), change(n1={"at": [10.5, 2.5], "on_top_of": "L2"})),
        case("tokens", change(), change(s4=None)),
        case("token-at-each-pylon", change(f1={"beside": "p2"}, f2={"beside": "p1"}), change(f1={"beside": "p2"})),
        case("token-at-each-pylon", change(), change(f1={"beside": "n1"})),
        case("symbols", change(f1={"value": "B"}, f2={"value": "a"}), change(f1={"value": "b"})),
        case(
            "symbols",
            change(f1={"value": "E"}, rulings={"die": [*"EBCD"]}, s4={"value": "E"}),
            change(f1={"value": "E"}),
        ),
        case(
            "occupied",
            change(model("a", (0.5, 0.5)), model("b", (1.5, 0.5))),
            change(model("a", (0.5, 0.5)), model("b", (0.5, 0.5), side="second")),
        ),
        case("impassable", change(model("a", (4.5, 2.5))), change(model("a", (3.5, 2.5)))),
        case(
            "impassable",
            change(model("a", (3.5, 11.5)), rulings={"blocking": "pylon"}),
            change(model("a", (3.5, 11.5))),
        ),
        case(
            "impassable",
            change(model("a", (2.5, 0.5)), top={"impassable": ["a1-b2"]}),
            change(model("a", (1.5, 0.5)), top={"impassable": ["a1-b2"]}),
        ),
        case(
            "impassable", change(model("a", (2.5, 2.5)), rulings=CLOSED), change(model("a", (1.5, 2.5)), rulings=CLOSED)
        ),
        case("impassable", change(top={"impassable": "E3"}), change(top={"impassable": "D3"}), "warning"),
        case("symbols", change(), change(f1={"value": None}), "warning"),
        case("room-to-enter", change(top={"largest_program": 8}), change(top={"largest_program": 9}), "warning"),
        case("room-to-enter", change(top={"largest_program": 3}, **IN_THE_CORNER), change(**IN_THE_CORNER), "warning"),
        case(
            "room-to-enter",
            change(rulings={"adjacent": 4}),
            change(model("a", (4.5, 2.5)), rulings={"adjacent": 4}),
            "warning",
        ),
        case(
            "room-to-enter",
            change(*(model(f"a{n}", tags=[f"program-{n % 2}"]) for n in range(9))),
            change(*(model(f"a{n}") for n in range(9))),
            "warning",
        ),
        case(
            "cut-off", change(top={"impassable": "A6-G6 G2-G5"}), change(top={"impassable": "A6-G6 G1-G5"}), "warning"
        ),
    ],
)
def test_each_rule_allows_and_rejects(rule, severity, allowed, rejected):
    good, bad = (typed(*added, **changes) for added, changes in (allowed, rejected))
    assert broken(good) == []
    assert rule not in broken(good, severity)
    assert rule in broken(bad, severity)
    assert check(bad).legal == (severity == "warning")


def test_a_partial_server_is_forgiven_only_what_is_missing():
    begun = {"n2": None, "L2": None, "s4": None, "f4": {"value": None}}
    assert broken(typed(**begun)) == ["nodes", "schemas", "token-at-each-pylon", "tokens"]
    assert check(typed(**begun), partial=True).violations == ()
    assert broken(typed(**begun, f1={"beside": "p2"}), partial=True) == ["token-at-each-pylon"]


def test_messages_say_where_and_what_to_do():
    (astray,) = check(typed(n1={"at": [3, 11]})).violations
    assert "at: [3.5, 11.5]" in astray.message
    (cramped,) = check(typed(**IN_THE_CORNER)).violations
    assert (cramped.pieces, cramped.measured, cramped.required) == (("p1",), 3, 4)
    (outside,) = check(typed(model("a", (17.5, 0.5)))).violations
    assert outside.message.endswith("Move it 2 squares west.")


def test_the_report_counts_steps_from_beside_a_pylon_to_beside_a_node():
    # D3 to D12 is 9 squares, less one at each end.
    assert check(typed()).report()["pylons"]["p1"] == {"room": 8, "steps": {"n1": 7, "n2": 7}}
    assert check(typed(top={"impassable": "A6-G6 G1-G5"})).report()["cut_off"] == ["p1"]


def test_squares_have_names():
    board = Board(30, 12)
    assert [square_name(square) for square in ((0, 0), (25, 9), (26, 11))] == ["A1", "Z10", "AA12"]
    assert named_squares("b2 - a1, AD12", board) == {(0, 0), (0, 1), (1, 0), (1, 1), (29, 11)}
    assert block_names(named_squares("a1 a2 b1:b2 c2", board)) == ["A1-B2", "C2"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"f1": {"beside": "p9"}}, 'no pylon with the id "p9"'),
        ({"f1": {"at": [1, 1]}}, "takes no square"),
        ({"f1": {"side": None}}, "has no side"),
        ({"n1": {"beside": "p1"}}, "only a deployment token"),
        ({"L1": {"tags": None}}, "needs one of the tags"),
        ({"L1": {"size": [500, 4]}}, "larger than any server"),
        ({"top": {"board": [16.5, 16]}}, "whole number of squares"),
        ({"top": {"impassable": ["Q1"]}}, "from A1 to P16"),
        ({"top": {"impassable": ["3C"]}}, "is no square"),
        ({"top": {"measures": {"node": 1.5}}}, "whole number of squares"),
        ({"rulings": {"die": [*"ABC"]}}, "3 symbols and the schemas hold 4 pylons"),
        ({"rulings": {"no_more": ["schema"]}}, "no meaning in Aetherium"),
        ({"rulings": {"schemas": {"small": {"count": 4, "holds": "pylon", "shapes": ["X.", ".X"]}}}}, "joined"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadInput, match=cause):
        typed(**changes)


def test_a_pylon_crowded_by_models_is_told_from_one_with_too_few_squares():
    (crowded,) = check(typed(model("a", (4.5, 2.5)), rulings={"adjacent": 4})).violations
    (cornered,) = check(typed(**IN_THE_CORNER)).violations
    assert "when the models next to it have moved away" in crowded.message
    assert "largest_program" in cornered.message
