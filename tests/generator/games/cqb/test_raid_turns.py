"""A raid that two players set up in turn."""

import random
from dataclasses import replace
from functools import cache

import pytest
import shapely
from raiding import CASES, SAFEHOUSE, raid_of, raid_on, typed, with_posture

from battlespace.constraints.errors import IllegalStep
from battlespace.generator import BadInput, check, generate, load, next_step, place, save
from battlespace.output import render_svg
from battlespace.output.pages.sheet import sheet_pages


@cache
def empty(doctrine="nis,marrow-wake", mission="rescue"):
    options = {"models": "4,4", "doctrine": doctrine, "choices": {"mission": mission}}
    return generate("cqb-raid", seed=1, site=SAFEHOUSE, players_place=True, **options)


def name_of(raid):
    due = next_step(raid, view="hostile")
    return due.choice or due.kind


@cache
def played_until(name, seed=1):
    raid = empty()
    while name_of(raid) != name:
        raid = place(raid, auto=True, seed=seed).setup
    return raid


def choosing(raid, **answers):
    for name, value in answers.items():
        raid = place(raid, choose={name: value}).setup
    return raid


HOSTILE_SETUP = "anchor watch fallback trap genuine burning markers concealment figure overwatch barricade"


@pytest.mark.parametrize(
    ("doctrine", "before", "after"),
    [
        ("nis,marrow-wake", "traps trap", "response:reveal hostile:extra-trap hostile:trap"),
        ("sib,latchwork", "camera traps trap", "response:priority hostile:barricade hostile:retreat"),
        ("trg,charter-wardens", "camera traps trap", "response:weakened hostile:camera hostile:keycard"),
        ("null-halo-cadre,followers", "traps trap", "response:operator"),
    ],
)
def test_the_steps_are_in_the_chapters_order_and_can_be_taken_back(doctrine, before, after):
    # Claim rooms, place concealment, place traps; then entries; then the doctrines.
    wanted = [*(f"hostile:{name}" for name in f"{HOSTILE_SETUP} {before}".split()), "response:entries", *after.split()]
    raid, seen = empty(doctrine), []
    while not (due := next_step(raid)).done:
        seen += [step] if [step := f"{due.role}:{name_of(raid)}"] != seen[-1:] else []
        taken = place(raid, auto=True).setup
        if due.choice == "reveal":
            with pytest.raises(IllegalStep, match="cannot be taken back"):
                place(taken, undo=True)
        else:
            assert place(taken, undo=True).setup == raid
        raid = taken
    assert seen == wanted and check(raid).legal


@pytest.mark.parametrize("site", ["row-house"])
def test_an_empty_site_is_played_to_a_legal_end_and_stored(site, tmp_path):
    response, hostile, mission, hostiles = CASES[site]
    options = {"doctrine": [response, hostile], "choices": {"mission": mission}, "models": [6, min(hostiles, 7)]}
    raid = generate("cqb-raid", seed=3, site=site, players_place=True, **options)
    assert {piece.kind for piece in raid.pieces if piece.at} <= {
        *("cover", "light", "objective", "evidence", "civilian", "extraction")
    }
    assert not raid.entries and not any(room.posture for room in raid.site.rooms) and check(raid).violations == ()
    save(raid, path := tmp_path / "raid.yaml")
    result = place(load(path), auto=True, all=True)
    save(result.setup, path)
    assert load(path) == result.setup and not result.warnings and check(path).violations == ()


def random_step(raid, rng):
    due = next_step(raid, view="referee")
    if due.action == "place":
        floor, region = rng.choice(sorted(due.regions.items()))
        x, y = rng.choice(shapely.get_parts(region)).representative_point().coords[0]
        return place(raid, at=f"{x},{y},{floor}", piece=due.piece.id)
    options = due.options[:9] if due.choice == "markers" else due.options
    for _ in range(200):
        try:
            answers = rng.sample(options, min(rng.choice((1, 1, 2)), len(options)))
            return place(raid, choose={due.choice: ",".join(answers)})
        except (IllegalStep, BadInput):
            continue
    return place(raid, auto=True)


@pytest.mark.parametrize("seed", range(4))
def test_random_legal_steps_end_legal_or_were_warned_of(seed):
    rng, warned = random.Random(seed), False
    raid = empty(*[("nis,marrow-wake",), ("sib,latchwork", "seize-evidence")][seed % 2])
    while not next_step(raid).done:
        result = random_step(raid, rng)
        raid, warned = result.setup, warned or bool(result.warnings)
    assert check(raid).legal != warned


@pytest.mark.parametrize("step", ["markers", "figure", "traps"])
def test_points_in_the_shaded_region_are_accepted_and_others_refused(step):
    raid, rng = place(played_until(step), auto=True).setup, random.Random(step)
    due = next_step(raid, view="hostile")
    for _ in range(20):
        floor, x, y = rng.choice((0, 1)), rng.uniform(-1, 12), rng.uniform(-1, 10)
        if shapely.contains_xy(due.regions[floor], x, y):
            assert len(place(raid, at=(x, y, floor)).setup.steps_taken) == len(raid.steps_taken) + 1
        else:
            with pytest.raises(IllegalStep, match=r"nearest legal square|never a mix"):
                place(raid, at=(x, y, floor))


def test_nothing_that_the_response_is_shown_depends_on_a_secret_step():
    start = choosing(empty(), anchor="loft", watch="hall", fallback="none", trap="none", genuine="e1", burning="none")
    other = choosing(empty(), anchor="hall", watch="none", fallback="loft", trap="store", genuine="none", burning="e1")
    shown = []
    for raid, first, second, trapped in ((start, "c1", "c2", "hall"), (other, "c2", "c1", "store")):
        raid, told = choosing(raid, markers=5), []
        for square in ("D4", "E4", "F4", "D5", "E5"):
            raid = place(raid, at=square).setup
        for marker in (first, second, "c3", "c4", "c4"):
            raid = (result := place(raid, choose={"marker": marker})).setup
            told += [result.text, next_step(raid), next_step(raid, view="response")]
        raid = place(raid, auto=True).setup
        raid = choosing(place(raid, at="F5").setup, traps="blast-rig" if first == "c1" else "wire-alarm")
        raid = (result := place(raid, at=trapped)).setup
        views = [render_svg(raid, view=view) for view in ("public", "response", "outside")]
        shown.append([*told, result.text, next_step(raid), *views, sheet_pages(raid)])
    assert shown[0] == shown[1]


def test_the_response_sees_only_the_outside_until_it_has_chosen_its_entries():
    raid = played_until("entries")
    assert "Concealment marker" not in render_svg(raid, view="response")
    assert "Concealment marker" in render_svg(choosing(raid, entries="front"), view="response")
    chosen = {place(played_until("entries", seed), auto=True, seed=5).setup.entries for seed in (2, 3)}
    assert len(chosen) == 1


def test_nis_turns_over_the_marker_that_its_player_names():
    raid = played_until("reveal")
    marker = raid.piece[next(figure.hidden_by for figure in raid.hostiles if "leader" in figure.tags)]
    result = place(raid, choose={"reveal": marker.id})
    assert marker.id not in result.setup.piece and result.text.endswith("it hid a strong hostile.")


def test_a_marker_takes_two_weak_figures_and_no_third():
    raid = place(place(played_until("figure"), auto=True).setup, auto=True).setup
    marker = next(marker.id for marker in raid.of_kind("concealment") if not raid.under(marker))
    raid = choosing(choosing(raid, marker=marker), marker=marker)
    with pytest.raises(IllegalStep, match="1 strong figure, 2 weak ones or 1 civilian, and never a mix"):
        choosing(raid, marker=marker)
    limits = raid.scenario.limits.model_copy(update={"civilians_per_marker": 3})
    with pytest.raises(IllegalStep, match="2 weak ones or 3 civilians"):
        choosing(replace(raid, scenario=raid.scenario.model_copy(update={"limits": limits})), marker=marker)


def test_a_step_that_leaves_a_watch_room_unmanned_is_warned_of():
    raid = choosing(empty(), anchor="loft", watch="hall", fallback="none", trap="none", genuine="none", burning="none")
    raid, warnings = choosing(raid, markers=0), []
    for room in ("loft", "loft", "store", "store", "store"):
        raid = (result := place(raid, at=room)).setup
        warnings.append(len(result.warnings))
    assert warnings == [0, 0, 0, 0, 1] and "hall" in next_step(raid, view="hostile").text


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ({"choose": {"entries": "front"}}, IllegalStep, "out of turn"),
        ({"at": "D4"}, IllegalStep, "out of turn"),
        ({"choose": {"anchor": "loft"}, "side": "response"}, IllegalStep, "out of turn"),
        ({"choose": {"anchor": "loft,hall"}}, IllegalStep, "at most 1"),
        ({"choose": {"anchor": "none"}}, IllegalStep, "needs an answer"),
        ({"choose": {"anchor": "lofft"}}, BadInput, 'Did you mean "loft"'),
        ({"choose": {"ancor": "loft"}}, BadInput, 'Did you mean "anchor"'),
        ({"tape": "W 1 S 1"}, BadInput, "no meaning in a raid"),
        ({"undo": True}, IllegalStep, "none to take back"),
    ],
)
def test_a_wrong_first_step_is_refused(move, error, words):
    with pytest.raises(error, match=words):
        place(empty(), **move)


def test_one_side_can_be_played_to_the_end_of_its_turn():
    assert name_of(place(empty(), auto=True, all=True, side="hostile").setup) == "entries"


def test_blank_secrets_leave_the_markers_down_and_all_that_follows_open():
    raid = generate("cqb-raid", seed=1, site=SAFEHOUSE, models="4,4", doctrine="nis,latchwork", secrets="blank")
    markers = raid.of_kind("concealment")
    assert markers and all(marker.at and not raid.under(marker) for marker in markers)
    assert not (raid.entries or raid.notes or with_posture(raid, "anchor") or any(t.at for t in raid.of_kind("trap")))
    assert check(place(raid, auto=True, all=True).setup).legal


def test_the_worksheet_counts_the_traps_that_are_owed():
    # Four hostiles make two traps, and Marrow Wake adds one.
    force, *tables = sheet_pages(empty(), view="hostile")[-1].blocks
    assert any(line.text.startswith("You owe 3 traps") for line in force)
    assert [len(table.rows) for table in tables if table.heading == "Traps"] == [3]
    for raid in (empty(), played_until("reveal")):
        assert "worksheet" not in sheet_pages(raid)[-1].top


def test_a_finished_raid_has_no_step_left_and_a_typed_one_goes_on_from_its_entries():
    assert next_step(raid_on("clinic")).done
    assert name_of(raid_of(typed(entries=[]))) == "entries"


def test_a_square_in_capitals_is_not_taken_for_the_door_with_that_id():
    # The front door is at F3, and here the window has the id f3.
    raid = raid_of(typed(entries=[], pane={"id": "f3"}))
    assert [choosing(raid, entries=word).entries for word in ("F3", "f3")] == [("front",), ("f3",)]
