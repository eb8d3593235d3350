import math
from dataclasses import replace
from statistics import fmean

import pytest
from raiding import SAFEHOUSE, box, hostile, raid_of, raid_on, trap, typed

from battlespace.constraints.games.cqb.secrets import known_to
from battlespace.generator import check, generate, save
from battlespace.generator.games.cqb.request import RaidRequest
from battlespace.output import render_svg
from battlespace.output.games.cqb.wording import summary_lines

# The same table to look at, with every secret changed.
OTHER_SECRETS = {
    "hall": {"posture": None},
    "kitchen": {"posture": "watch"},
    "store": {"posture": "trap"},
    "office": {"posture": "anchor"},
    "loft": {"posture": "fallback"},
    "drop": ["v1"],
    "h1": {"hidden_by": "c2", "tags": []},
    "h2": {"hidden_by": "c2"},
    "h3": {"hidden_by": "c4"},
    "h4": {"tags": ["overwatch"], "covers": "d1", "angle": 90},
    "c1": {"tags": ["decoy"], "name": "Empty", "value": 0},
    "e1": {"value": "copied", "tags": ["fake"]},
    "t1": {"at": [-9.5, 0.5], "room": "outside", "value": "wire-alarm"},
    "add": [hostile("h5", hidden_by="c3"), hostile("h6", hidden_by="c3"), hostile("h7", reserve=True), trap("t3")],
    "routes": [["kitchen", "hall", "store"]],
    "seed": 987654321,
    "options": {"models": [1, 7]},
}


@pytest.mark.parametrize(("view", "suffix"), [("response", "svg"), ("response", "pdf"), ("public", "png")])
def test_the_response_files_are_the_same_when_only_secrets_change(view, suffix, tmp_path):
    other = typed(**OTHER_SECRETS)
    other["pieces"].reverse()
    for name, data in (("one", typed()), ("other", other)):
        save(raid_of(data), tmp_path / f"{name}.{suffix}", view=view)
    assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"other.{suffix}").read_bytes()


def test_the_terminal_and_the_report_are_the_same_when_only_secrets_change():
    one, other = raid_of(typed(seed=OTHER_SECRETS["seed"])), raid_of(typed(**OTHER_SECRETS))
    assert summary_lines(one, check(one)) == summary_lines(other, check(other))
    assert check(one).report() == check(other).report()


def test_the_hostile_map_has_the_secrets_and_only_the_referees_the_seed():
    raid = raid_of(typed(**OTHER_SECRETS))
    hostile_map, referee = (render_svg(raid, view=view) for view in ("hostile", "referee"))
    for secret in (
        "ANCHOR",
        "Wire alarm",
        "Copied",
        "h5 weak",
        "Decoys: c1",
        "Overwatch on the door",
        "kitchen &gt; hall",
    ):
        assert secret in hostile_map and secret in referee
    assert "987654321" in referee and "987654321" not in hostile_map


def test_what_the_response_knows_is_no_fault():
    seen = known_to(raid_of(typed()), "response")
    assert list(seen.piece) == ["c1", "c2", "c3", "c4", "e1", "h4", "r1", "x1"]
    assert check(seen).violations == ()


@pytest.mark.parametrize("site", ["chapel", "archive"])
def test_other_secret_dice_change_nothing_that_is_open_not_even_the_entries(site, monkeypatch):
    raid, dice = raid_on(site), RaidRequest.dice
    monkeypatch.setattr(RaidRequest, "dice", lambda self, *purpose: dice(self, *purpose, *[1] * ("secret" in purpose)))
    other = generate(raid.scenario, seed=raid.seed, **raid.options)
    assert other.hostiles != raid.hostiles
    assert known_to(other, "response") == known_to(raid, "response")


def test_nothing_that_shows_of_a_marker_tells_whether_it_is_a_decoy():
    """Within 3.5 standard errors, which 300 markers put at about fifteen points. benchmarks/raids.py looks closer."""
    rooms = [{"id": "hall", "outline": box(0, 0, 16, 3)}]
    rooms += [
        {"id": f"{row}{n}", "outline": box(4 * n, y, 4 * n + 4, y + 4)}
        for row, y in (("a", 3), ("b", 7))
        for n in range(4)
    ]
    doors = [
        ["outside", "hall"],
        *(pair for n in range(4) for pair in (["hall", f"a{n}"], [f"a{n}", f"b{n}"])),
        ["b1", "b2"],
    ]
    site = {
        "rooms": rooms,
        "openings": [{"id": f"d{n}", "kind": "door", "between": pair} for n, pair in enumerate(doors)],
    }
    gaps = {}
    for seed in range(18):
        raid = generate("cqb-raid", seed=seed, site=site, models="6,14", doctrine="nfp,followers", effort=0)
        markers = raid.of_kind("concealment")
        share = fmean(not raid.under(marker) for marker in markers)
        assert 0 < share < 1 and len({replace(marker, id="", at=None, room=None) for marker in markers}) == 1
        for index, marker in enumerate(markers):
            room = raid.site.room[marker.room]
            seen = {
                "early in the file": index < len(markers) / 3,
                "late in the file": index > len(markers) * 2 / 3,
                "even id": int(marker.id[1:]) % 2,
                "row of rooms": marker.room[0],
                "near a door": min(math.dist(marker.at, way.at) for way in raid.site.openings_of(room.id)) < 2.5,
                "in a corner": min(math.dist(marker.at, corner) for corner in room.outline) < 1,
                "with evidence": room.id in [piece.room for piece in raid.of_kind("evidence")],
            }
            for tell in seen.items():
                gaps.setdefault(tell, []).append((not raid.under(marker)) - share)
    for tell, values in gaps.items():
        assert abs(fmean(values)) < 3.5 * 0.48 / math.sqrt(len(values)), tell


def test_open_figures_have_the_first_ids_so_they_leave_no_gap_to_count():
    raid = raid_on("chapel")
    assert [figure.id for figure in raid.hostiles if figure.at] == ["h1", "h2"]


def test_generate_writes_the_public_map_and_names_no_secret(run, tmp_path):
    result = run("generate cqb-raid --seed 271828 --doctrine nfp,latchwork --site", SAFEHOUSE)
    told = result.out + (tmp_path / "cqb-raid.svg").read_text()
    assert result.code == 0 and "271828" not in (tmp_path / "cqb-raid.svg").read_text()
    assert not [word for word in ("anchor\n", "Anchor", "ANCHOR", "WATCH", "Decoy", "verwatch", "Trap") if word in told]


def test_from_outside_nothing_shows_of_rooms_markers_or_figures():
    seen = known_to(raid_of(typed()), "outside")
    assert list(seen.piece) == ["e1", "r1", "x1"]
    assert [room.floor for room in seen.site.rooms] == [0, 1] and all(way.is_outer for way in seen.site.openings)
    other = typed(**OTHER_SECRETS | {"d1": {"state": "open"}, "c2": {"at": [1.5, 1.5], "room": "hall"}})
    other["site"]["rooms"][0]["name"] = "Ballroom"
    drawn = render_svg(raid_of(typed()), view="outside")
    assert drawn == render_svg(raid_of(other), view="outside") and "OUTSIDE VIEW" in drawn
