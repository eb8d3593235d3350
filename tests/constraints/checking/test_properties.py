"""What must hold of any table, tried on the typed ones after seeded jostling."""

import random

import numpy as np
import pytest
import shapely
from rule_cases import CASES
from scenes import TABLE_NAMES, edited, setup_of, shift, top, typed, violations

from battlespace.constraints.checking.checker import best_reading, check_setup
from battlespace.constraints.rules.rule_set import RuleSet
from battlespace.geometry.shapes import Poses


def jostled(name, seed, odd=False):
    """With a few pieces pushed about. An `odd` table also has pieces reshaped, lost, doubled or far off the table."""
    rng, data = random.Random(f"{name} {seed}"), typed(name, top(secrets=None))
    placed = [piece for piece in data["pieces"] if piece.get("at")]
    supports = {piece.get(key) for piece in placed for key in ("on_top_of", "inside", "carried_by")} | {"a1"}
    for piece in rng.sample(placed, 3):
        reach = rng.choice([0.5, 2, 6, 500 if odd else 2])
        piece["at"] = [round(part + rng.uniform(-reach, reach), 3) for part in piece["at"]]
        if piece["kind"] != "water":
            piece["angle"] = piece.get("angle", 0) + rng.choice([0, 0, 90, rng.uniform(-40, 40)])
    for piece in rng.sample(placed, 3) if odd else ():
        fate = rng.choice(["round", "outline", "lost", "doubled"])
        if fate == "lost" and piece["id"] not in supports:
            data["pieces"].remove(piece)
        elif fate == "doubled":
            data["pieces"].append({**piece, "id": f"{piece['id']}-again"})
        elif piece["kind"] != "corner":
            shape = {"diameter": 4} if fate == "round" else {"outline": [[0, 0], [4, 1], [1.5, 1.5], [0.5, 3]]}
            piece.update({"size": None, "diameter": None, "outline": None, **shape})
    return data


def mirrored(data):
    """North for south."""
    data = edited(data, top(secrets=None))
    for piece in (piece for piece in data["pieces"] if piece.get("at")):
        piece["at"] = [piece["at"][0], data["board"][1] - piece["at"][1]]
        piece["angle"] = -piece.get("angle", 0)
        if piece.get("outline"):
            piece["outline"] = [[x, -y] for x, y in piece["outline"]]
        if piece["kind"] == "corner":  # its legs change places
            piece.update(angle=piece["angle"] - 90, size=piece.get("size", [4, 4])[::-1])
    return data


def quarter_turned(data):
    data = edited(data, top(secrets=None, board=data["board"][::-1]))
    for piece in (piece for piece in data["pieces"] if piece.get("at")):
        piece.update(at=[data["board"][0] - piece["at"][1], piece["at"][0]], angle=piece.get("angle", 0) + 90)
    return data


def half_turned(data):
    return quarter_turned(quarter_turned(data))


def in_centimetres(data):
    data = edited(data, top(units="cm"))
    for holder in (data, *data["pieces"]):
        for key in ("board", "at", "size", "diameter", "outline"):
            if holder.get(key):
                holder[key] = (np.array(holder[key]) * 2.54).tolist()
    return data


def findings(data, tolerance):
    """Which rules are broken and by how much, in inches whatever the units."""
    found = sorted((f.rule.id, f.rule.severity, f.miss) for f in best_reading(setup_of(data), tolerance)[1])
    return [(rule, severity) for rule, severity, _ in found], [miss for *_, miss in found]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_verdict_survives_a_mirror_a_turn_and_centimetres(name):
    tables = [(typed(name), 0), (jostled(name, 1), 0), (jostled(name, 2, odd=True), None)]
    for data, tolerance in tables:
        rules, misses = findings(data, tolerance)
        changed = in_centimetres(mirrored((quarter_turned if tolerance == 0 else half_turned)(data)))
        assert findings(changed, tolerance) == (rules, pytest.approx(misses, abs=0.002))


def unmended(data, tolerance=None):
    """The messages of violations that are still there, under the same choices, once their own move is made."""
    verdict = check_setup(setup_of(data), tolerance)
    left = []
    for found in (found for found in verdict.violations if found.move):
        moved, east, north = found.move
        table = verdict.table
        pieces, by = [table.pieces[id] for id in (moved, *found.riders)], np.array([east, north])
        after = table.with_pieces(piece.posed(Poses(piece.form, piece.pose.at + by, piece.angle)) for piece in pieces)
        (rule,) = (rule for rule in table.scenario.rules if rule.id == found.rule)
        if any(set(again.pieces) == set(found.pieces) for again in rule.violations(after)):
            left.append(found.message)
    return left


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_move_mends_its_violation(name):
    assert unmended(jostled(name, 4), tolerance=0) == []
    assert unmended(jostled(name, 5, odd=True)) == []


def test_the_move_for_a_lone_fault_leaves_the_table_legal():
    left = {}
    for case in CASES:
        if len(found := case.violations) == 1 and found[0].move:
            moved, east, north = found[0].move
            mended = edited(case.data, shift(" ".join([moved, *found[0].riders]), east, north))
            left[case.name] = [again.message for again in violations(mended)]
    assert len(left) > 60
    assert {name: messages for name, messages in left.items() if messages} == {}


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_pose_that_the_rules_allow_breaks_none_and_lies_in_their_region(name):
    rng, table = random.Random(name), best_reading(setup_of(typed(name)), 0)[0]
    room = RuleSet(table.plain_rules("error", "warning"))
    for piece in rng.sample(table.placed(), 3):
        reaches = [0] + [rng.choice([0.3, 2, 8]) for _ in range(40)]
        offsets = np.array([(rng.uniform(-reach, reach), rng.uniform(-reach, reach)) for reach in reaches])
        legal = room.legal(piece, Poses(piece.form, piece.pose.at + offsets, piece.angle), table)
        region = room.region(piece, table).buffer(0.02)
        assert shapely.intersects_xy(region, *legal.at.T).all(), piece.id
        # Moving terrain may strand what is measured from it, and no rule is asked about that.
        for index in range(min(len(legal), 4)) if not piece.is_a("terrain") else ():
            after = table.with_pieces([piece.posed(legal, index)])
            found = [finding for rule in room.rules for finding in rule.violations(after)]
            assert [finding.text for finding in found if finding.pieces[:1] == (piece.id,)] == []
