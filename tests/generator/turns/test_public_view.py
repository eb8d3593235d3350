"""In every game and at every step, the public view shows nothing that any role may not see."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from exporting import exported
from raiding import SAFEHOUSE, raid_of, trap, typed
from scenes import ROOT
from turns import played

from battlespace.generator import generate, load, next_step, place
from battlespace.generator.cli.check import check_for_view
from battlespace.generator.games.aetherium.turns import without_tokens
from battlespace.generator.registry import plugin_for
from battlespace.output import render_svg
from battlespace.output.export.formats import EXPORTERS
from battlespace.output.pages.sheet import sheet_pages

TABLES = sorted(path.stem for path in (ROOT / "tests/tables").glob("*.yaml"))


def raid(**options):
    return generate("cqb-raid", seed=1, site=SAFEHOUSE, models="4,4", doctrine="nis,latchwork", **options)


STARTS = {
    "raid": lambda: raid(players_place=True),
    "blank raid": lambda: raid(secrets="blank"),
    "typed raid": lambda: raid_of(typed(entries=[])),
    "server": lambda: without_tokens(load(ROOT / "tests/stored/service-denial.yaml")),
    "classic": lambda: generate("classic-firefight", seed=1, effort=0, players_place=True),
}


def stages(name):
    """The setup before each step, and after the last."""
    if name in TABLES:
        return played(name)
    found = [STARTS[name]()]
    while not next_step(found[-1]).done:
        found.append(place(found[-1], auto=True, seed=1).setup)
    return found


@pytest.mark.parametrize("name", [*STARTS, *TABLES])
def test_each_role_could_work_out_the_public_view_from_its_own(name):
    for setup in stages(name):
        setup, known_to = replace(setup, seed=987654321), plugin_for(setup.game).known_to
        public = known_to(setup, "public")
        for role in setup.scenario.roles:
            own = known_to(setup, role)
            assert public in (own, known_to(own, "public"))
            if public != own or public != setup:
                told, due = (next_step(setup, view=view) for view in ("public", role))
                assert set(told.options) <= set(due.options) and set(told.pieces) <= set(due.pieces)
                assert told.region is None or told.region.covers(due.region)  # a role may know of more in the way


def test_the_public_sheet_of_a_raid_has_no_word_that_the_responses_lacks():
    def words(setup, view):
        return set(re.findall(r"[a-z]\w+", re.sub("<[^>]*>", " ", str(sheet_pages(setup, view=view))).lower()))

    for setup in stages("raid")[::4]:
        assert words(setup, "public") <= words(setup, "response")


def test_before_the_entries_nothing_that_is_written_by_default_shows_the_inside():
    one = plugin_for(raid_of(typed()).game).in_turn(raid_of(typed(entries=[])))
    moved = [replace(p, at=(1.5, 1.5), room="hall") if p.id == "c2" else p for p in one.pieces]
    other = replace(one, pieces=tuple(moved)).with_rooms(replace(room, name="Ballroom") for room in one.site.rooms)
    assert render_svg(one) == render_svg(other) and render_svg(one, view="hostile") != render_svg(other, view="hostile")
    for to in EXPORTERS:
        assert exported(one, to, floor=0) == exported(other, to, floor=0)


def test_the_terminal_names_no_room_before_the_entries(run):
    made = run("generate cqb-raid --seed 1 --players-place -o raid.yaml --site", SAFEHOUSE)
    told = made.out + run("next raid.yaml").out + run("next raid.yaml --json").out + run("place raid.yaml --auto").out
    assert made.code == 0 and not re.search("hall|kitchen|office|loft|Choke", told)
    assert "kitchen" in run("next raid.yaml --view hostile").out
    assert "claims the Fallback rooms" in run("place raid.yaml --auto --view hostile").out


def told_of(run, data, view=""):
    """All that the commands say and draw of a typed raid."""
    Path("r.json").write_text(json.dumps(data), "utf-8")
    asked = ["check r.json --report -o m.svg", "check r.json --report --json", "fix r.json -o f.json"]
    asked += ["fix r.json -o f.json --json", "render r.json -o r.svg", "export r.json --to image --floor 0 -o r.png"]
    results = [run(f"{words} {view}") for words in asked]
    return [result.code for result in results], "".join(r.out + r.err for r in results) + Path("m.svg").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("changes", "secret"),
    [
        ({"entries": [], "add": [trap("t9")]}, "kitchen|office|loft|[Tt]raps? "),
        ({"add": [trap("t8"), trap("t9")]}, "trap-count|t9"),
        ({"drop": ["t1"], "add": [trap("t9", "loft", (0.5, 0.5))]}, "t9"),
    ],
)
def test_a_raids_faults_moves_and_report_keep_its_secrets_and_their_exit_codes(run, changes, secret):
    (codes, public), (own_codes, own) = (told_of(run, typed(**changes), view) for view in ("", "--view referee"))
    assert codes == own_codes and codes[0] == 1 and "--view referee" in public
    assert re.search(secret, own) and not re.search(secret, public)


def test_the_json_of_a_new_raid_keeps_its_keys_and_names_no_room_before_the_entries(run):
    asked = "generate cqb-raid --seed 1 --players-place --json -o raid.yaml"
    (public,), (own,) = (json.loads(run(f"{asked} {view} --site", SAFEHOUSE).out) for view in ("", "--view hostile"))
    assert public["report"].keys() == own["report"].keys() and "kitchen" in own["report"]["depth"]
    assert public["report"]["rooms"] is None and not re.search("hall|kitchen|office|loft", str(public))


def test_fix_lists_a_traps_move_only_to_those_who_know_it(run):
    Path("r.json").write_text(json.dumps(typed(t2={"at": [30.5, 6.5]})), "utf-8")
    public, own = (run(f"fix r.json -o f.json {view}") for view in ("", "--view hostile"))
    assert public.code == own.code == 0 and "t2" in own.out and "t2" not in public.out
    assert "moves in secret" in public.out and "Nothing had to move" not in public.out


def test_a_face_down_value_at_fault_is_told_only_to_those_who_know_it():
    box = load(ROOT / "tests/tables/whats-in-the-box.yaml")
    box = replace(box, pieces=tuple(replace(p, value=777) if p.id == "o1" else p for p in box.pieces))
    for view in ("public", "headhunter", "defender", "referee"):
        told = check_for_view(box, view).as_dict()
        assert ("777" in str(told), told["legal"]) == (view in ("defender", "referee"), False)
