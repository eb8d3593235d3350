"""Costs worked by hand from the tables, and each restriction just kept and just broken."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader
from scenes import ROOT

from battlespace.constraints.errors import BadInput
from battlespace.constraints.games.classic.forces import modes_of, stats_of
from battlespace.constraints.games.classic.restrictions import check_force
from battlespace.output.games.classic.sheet import gear_listings, reading_notes
from battlespace.output.games.classic.text import assumption_lines
from battlespace.scenarios.games.classic.force_file import force_data, load_tables, read_figure, read_force


def figure(profile, gear="", count=1):
    return {"profile": profile, "gear": gear, "count": count}


def force(*figures, **terms):
    return read_force({"groups": [{"name": "Alpha", "figures": list(figures)}], **terms})


def broken(*figures, **terms):
    return [(v.rule, v.severity) for v in check_force(force(*figures, **terms)).violations]


BY_HAND = {
    "riflemen": (
        [figure("Veteran", "Leader, Assault Rifle, Flak Jacket"), figure("Average", "Shotgun, Knife", 3)],
        (13 + 7 + 16 + 6) + 3 * (7 + 3 + 1),
    ),
    "gang": (
        [
            figure("Elite", "Gang Leader, Machine Pistol, Sword, Throw Star x2"),
            figure("Average", "Sub-Leader, MP, Thrown Knife x3"),
            figure("Green", "Light Pistol, Club, Molotov Cocktail, Thrown Brick", 4),
        ],
        (20 + 15 + 9 + 2 + 2 * 3) + (7 + 3 + 8 + 3 * 2) + 4 * (3 + 2 + 1 + 1 + 0),
    ),
    "hero": (
        [figure("Hero", "Autopistol, Power Glove, Combat Suit, Cyber torso, Reflex chip, Cyber eyes, Attack Dog")],
        70 + 8 + 6 + 9 + 12 + 3 + 2 + 10,
    ),
    "support": (
        [
            figure("Veteran", "Leader, Missile Launcher, HE Missile x3, Smoke Missile, Comms Unit"),
            figure("Average", "Flame Thrower, Fuel Canisters x2, Comms Unit"),
            figure("Average", "Machine Gun, Bipod, Comms Unit"),
        ],
        (13 + 7 + 20 + (3 - 1) * 3 + 1 + 3) + (7 + 15 + 2 * 8 + 3) + (7 + 32 + 2 + 3),
    ),
    "specialists": (
        [
            figure("Average", "Leader, Medic, Med Kit, Medium Pistol"),
            figure("Average", "Lvl 2 Tech, Deluxe Tool Kit, Wire Cutters, Taser"),
            figure("Green", "Lvl 3 PSI, Pepper Spray, Respirator"),
        ],
        (7 + 7 + 22 + 10 + 5) + (7 + 6 + 6 + 3 + 5) + (3 + 12 + 2 + 2),
    ),
    "snipers": (
        [
            figure("Special Forces", "Leader, 50 cal, Digitally assisted 'scope, Sniper"),
            figure("Alpha Clone", "Sniper Rifle, Telescopic optical sight, Crack Shot"),
            figure("Special Forces", "Flechette Gun, Ablative Armour", 2),
        ],
        (26 + 7 + 45 + 10 + 3) + (21 + 30 + 5 + 3) + 2 * (26 + 20 + 3),
    ),
    "enforcers": (
        [
            figure("Sentinel Enforcer", "Leader, Autocannon, Auto Shotgun"),
            figure("Street Tiger Enforcer", "Light Laser, Recoilless Rifle, HE Missile Pack"),
            figure("Avenger 500 Enforcer", "25mm Assault Cannon, 90mm Flechette Gun"),
        ],
        (85 + 7 + 32 + 8) + (150 + 30 + 16 + 0) + (115 + 20 + 20),
    ),
    "replicants": (
        [
            figure("Lanc. 5000 Military Replicant", "Sub-Leader, MAX40 Assault Rifle"),
            figure("Series III Trooper Replicant", "Military Rifle", 2),
            figure("Guardian GP Utility Replicant", "Power Tool"),
            figure("Dragoon Heavy Support Replicant", "SAW, Disposable Anti-Tank"),
        ],
        (70 + 3 + 18) + 2 * (70 + 14) + (40 + 3) + (100 + 20 + 10),
    ),
    "aliens": (
        [
            figure("Hunter", "Leader, Laser Blaster, Strong, Dodge"),
            figure("Grey", "Laser Blaster", 2),
            figure("Insectoid"),
            figure("Smart Zombie", count=3),
        ],
        (70 + 7 + 10 + 2 * 5) + 2 * (15 + 10) + 70 + 3 * 12,
    ),
    "scavengers": (
        [
            figure("Veteran", "Leader, Bow, ap heads x4, explosive heads x2, Primitive Armour"),
            figure("Average", "XBow, XBow pistol, Spear, Radiation Detector"),
            figure("Green", "Sawn off, Thunderflash Grenade x3, Spider Mine, Skateboard"),
        ],
        (13 + 7 + 2 + 4 * 1 + 2 * 2 + 3) + (7 + 3 + 1 + 2 + 10) + (3 + 3 + 3 * 0.5 + 6 + 1),
    ),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_a_force_costs_what_was_worked_by_hand(name, run):
    figures, cost = BY_HAND[name]
    Path("force.json").write_text(json.dumps({"game": "classic", "budget": cost, "groups": [{"figures": figures}]}))
    result = run("force check force.json --json")
    verdict = json.loads(result.out)
    assert (result.code, verdict["cost"], verdict["violations"]) == (0, cost, [])
    bills = verdict["groups"][0]["figures"]
    assert sum(bill["count"] * item["cost"] for bill in bills for item in bill["items"]) == cost


def test_one_point_over_the_budget_is_an_error():
    (violation,) = check_force(force(figure("Average", "Knife"), budget=7)).violations
    assert (violation.rule, violation.measured, violation.required) == ("budget", 8, 7)


LED = figure("Average", "Leader")
RESTRICTIONS = [
    ("medics-only", "error", [figure("Average", "Medic, Med Kit")], [figure("Average", "Med Kit")]),
    ("military-only", "error", [figure("Special Forces", "Flechette Gun")], [figure("Elite", "Flechette Gun")]),
    ("characters-only", "error", [figure("Hero", "Throw Star")], [figure("Elite", "Throw Star")]),
    (
        "one-knife-thrower",
        "error",
        [LED, figure("Green", "Thrown Knife x5")],
        [LED, figure("Green", "Thrown Knife", 2)],
    ),
    ("comms-for-all", "error", [figure("Green", "Leader, Comms", 2)], [LED, figure("Green", "Comms Unit")]),
    ("weapon-slots", "error", [figure("Sentinel", "SAW x2")], [figure("Sentinel", "SAW x2, Axe")]),
    ("equipment-slots", "error", [figure("Sentinel", "Tool Kit")], [figure("Sentinel", "Tool Kit, Comms Unit")]),
    (
        *("equipment-slots", "warning", [figure("Avenger", "Tool Kit, Frag Grenade x4")]),
        [figure("Avenger", "Tool Kit, Frag Grenade, Smoke Grenade")],
    ),
    ("ammunition-needs-weapon", "error", [figure("Street Tiger", "HE Missile")], [figure("Avenger", "HE Missile")]),
    ("ammunition-needs-weapon", "error", [figure("Green", "Bow, AP Heads")], [figure("Green", "XBow, AP Heads")]),
    (
        *("ammunition-needs-weapon", "warning", [figure("Green", "Leader, Bow, AP Heads"), figure("Green")]),
        [figure("Green", "Leader, Bow"), figure("Green", "AP Heads")],
    ),
    (
        *("weapon-needs-ammunition", "warning", [figure("Green", "Grenade Launcher, Smoke Grenade")]),
        [figure("Green", "Grenade Launcher, Molotov")],
    ),
    ("shield-and-two-handed", "error", [figure("Green", "Riot Shield, Axe")], [figure("Green", "Riot Shield, 2H Axe")]),
    ("skill-limit", "error", [figure("Hunter", "Strong, Fast, Agile, Dodge")], [figure("Hunter", "Tough x5")]),
    ("group-led", "warning", [figure("Green", "Sub-Leader"), figure("Green")], [figure("Green", count=2)]),
    ("hero-alone", "warning", [figure("Hero")], [LED, figure("Hero")]),
    ("gang-leader", "warning", [figure("Average", "Gang Leader"), LED], [figure("Green", "Gang Leader"), LED]),
    ("gang-leader", "warning", [figure("Green", "Gang Leader")], [figure("Green", "Gang Leader", 2)]),
    ("bipod-needs-heavy-weapon", "warning", [figure("Green", "Autocannon, Bipod")], [figure("Green", "SMG, Bipod")]),
    ("cannot-shoot", "warning", [figure("Grey", "SMG")], [figure("Insectoid", "SMG")]),
    ("unpriced", "error", [figure("Street Tiger", "HE Missile Pack")], [figure("Street Tiger", "HE Missile Pack x2")]),
]


@pytest.mark.parametrize(("rule", "severity", "kept", "breaking"), RESTRICTIONS, ids=[row[0] for row in RESTRICTIONS])
def test_a_restriction_allows_and_rejects(rule, severity, kept, breaking):
    assert broken(*kept, costs={"Riot Shield": 2}) == []
    assert broken(*breaking, costs={"Riot Shield": 2}) == [(rule, severity)]


def test_knife_throwers_are_counted_over_the_whole_force():
    groups = [{"figures": [figure("Green", "Thrown Knife")]}] * 2
    assert [v.rule for v in check_force(read_force({"groups": groups})).violations] == ["one-knife-thrower"]


def test_an_owner_supplies_and_corrects_costs():
    shielded = figure("Average", "Riot Shield, Medic")
    assert broken(shielded) == [("unpriced", "error")]
    assert force(shielded, costs={"riot shields": 4, "MEDIC": 2}).cost == 7 + 4 + 2


def test_an_owner_replaces_our_assumptions():
    assert broken(figure("Elite", "Flechette Gun"), military=True) == []
    assert broken(figure("Elite", "Throw Star"), assume={"character": ["Elite"]}) == []
    assert broken(figure("Sentinel", "Tool Kit, Comms Unit"), assume={"packless": ["Comms"]}) == []
    terms = {"costs": {"Riot Shield": 1}, "assume": {"two_handed": ["SMG"]}}
    assert broken(figure("Elite", "Riot Shield, Shotgun"), **terms) == []
    assert broken(figure("Elite", "Riot Shield, SMG"), **terms) == [("shield-and-two-handed", "error")]


def test_no_two_entries_share_a_spelling():
    tables = load_tables()
    assert [name for entry in tables.entries for name in (entry.name, *entry.also) if tables[name] != entry] == []


def test_the_data_name_only_entries_that_exist():
    tables = load_tables()
    names = [name for entry in tables.entries for name in entry.needs] + [deal.holder for deal in tables.deals]
    names += [name for assumption in tables.assumed.values() for name in assumption.entries]
    assert [tables[name].name for name in names] == names


def test_the_price_lists_that_the_manual_links_to_have_every_entry():
    links = re.findall(r"\((\S+\.csv)\)", (ROOT / "docs/classic.md").read_text(encoding="utf-8"))
    rows = "".join((ROOT / "docs" / link).read_text(encoding="utf-8") for link in links)
    assert [entry.name for entry in load_tables().entries if f"\n{entry.name}," not in rows] == []


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        *(("ASSAULT rifles", "Assault Rifle", 1), ("knives", "Knife", 1), ("Knife / Dagger", "Knife", 1)),
        *(("[1] Auto G.Launcher", "Auto Grenade Launcher", 1), ("axes", "Axe", 1), ("cyber ear", "Cyber-ears", 1)),
        *(("3 frag grenades", "Frag Grenade", 3), ("2x XBow", "XBow", 2), ("Club (x2)", "Club", 2)),
        *(("50 cal", "50 cal", 1), ("2 50 cals", "50 cal", 2), ("4x4 Truck", "4x4 Truck", 1), ("2H Axe", "2H Axe", 1)),
        *(
            ("MAX40", "MAX40 Assault Rifle", 1),
            ("Physical / Tough", "Tough", 1),
            ("ablative armor", "Ablative Armour", 1),
        ),
    ],
)
def test_gear_reads_as_people_type_it(typed, name, count):
    assert [entry.name for entry in force(figure("Green", [typed])).figures[0].gear] == [name] * count


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{profile: Vetran}", 'no profile "Vetran". Did you mean "Veteran"?'),
        ("{profile: Green, gear: [Asault Rifel x2]}", 'no gear "Asault Rifel". Did you mean "Assault Rifle"?'),
        ("{profile: Green, gear: [Flak]}", 'Did you mean "Flak Jacket"?'),
        ("{profile: Leader}", "Leader is no profile"),
        ("{profile: Green, gear: [Hero]}", "Hero is a profile, not gear"),
        ("{profile: Green, gear: [Knife x0]}", "from 1 to 99"),
        ("{profile: Green, gear: [Knife x99, Club x52]}", "at most 150 things"),
        ("{profile: Green, count: 0}", "must be 1 or more"),
        ("{profile: Green, gaer: [Knife]}", 'Did you mean "gear"?'),
    ],
)
def test_a_slip_is_refused_with_its_line(line, cause, run):
    Path("f.yaml").write_text(f"game: classic\ngroups:\n  - figures:\n      - {{profile: Green}}\n      - {line}\n")
    result = run("force check f.yaml")
    assert result.code == 2 and result.err.startswith("f.yaml:5  ") and cause in result.err


@pytest.mark.parametrize(
    "terms",
    [
        *({"groups": []}, {"groups": [{"figures": []}]}, {"game": "heist"}, {"budget": -1}, {"budget": True}),
        *({"costs": {"knife": 1, "dagger": 2}}, {"costs": {"nife": 1}}, {"assume": {"tall": ["Hero"]}}),
        {"groups": [{"name": name, "figures": [figure("Green")]} for name in ("A", "a")]},
    ],
)
def test_bad_terms_are_refused(terms):
    with pytest.raises(BadInput):
        force(figure("Green"), **terms)


def test_a_force_reads_back_from_its_data():
    terms = {"name": "No", "budget": 99, "military": True, "costs": {"Runner": 2.5}, "assume": {"military": ["Elite"]}}
    typed = force(*BY_HAND["gang"][0], **terms, stats={"MP": {"short": 12.5}, "Green": {"move": 4}})
    assert read_force(force_data(typed)) == typed


def test_an_illegal_force_exits_1_at_its_line_and_its_roster_says_so(run):
    Path("f.yaml").write_text("name: <b>&\ngroups:\n  - figures:\n      - {profile: Green, gear: [Med Kit, SMG]}\n")
    result = run("force check f.yaml -o roster.svg -o roster.pdf")
    assert result.code == 1 and "f.yaml:4  error" in result.out and "23 = Green 3 + Med Kit 10 + SMG 10" in result.out
    roster = " ".join(PdfReader("roster.pdf").pages[0].extract_text().split())
    assert "NOT LEGAL: <b>&" in roster and " SMG [1] " in roster and " 70 " in roster


def test_gear_changes_stats():
    gear = ("Gang Leader", "Combat Suit", "Cyber-legs", "Reflex Chip", "Cyber Torso", "Crack Shot")
    stats = stats_of(read_figure("Veteran", gear))
    assert (stats.ap, stats.move, stats.shoot, stats.attack, stats.toughness) == (6 + 1, 4 + 1, 1 + 1, "2D8", "12")
    assert stats_of(read_figure("Alpha Clone", ("Combat Suit",))).move == 5
    assert stats_of(read_figure("Hero", ("Gang Leader",))).toughness == "9"


def test_eyes_and_sights_change_ranges():
    rifle, star = modes_of(read_figure("Hero", ("Assault Rifle", "Throw Star", "Cyber Eyes", "Telescopic Sight")))
    assert (rifle.short, rifle.long, star.short, star.long) == (25 * 2 + 5, 80 + 10, 10 * 2, 20)


@pytest.mark.parametrize(
    ("assume", "ranges"),
    [
        ({}, (25 * 2 + 5, 80 + 20)),
        ({"stacking": ["Telescopic Sight"]}, (25 * 2 + 5 + 5, 80 + 20 + 10)),
        ({"doubled": ["Telescopic Sight"]}, ((25 + 5) * 2, 80 + 20)),
        ({"unsighted": ["Assault Rifle"]}, (25 * 2, 80)),
    ],
)
def test_an_owner_says_how_sights_stack(assume, ranges):
    typed = force(
        figure("Hero", "Assault Rifle, Cyber Eyes, Telescopic Sight, Digitally Assisted Scope"), assume=assume
    )
    (rifle,) = modes_of(typed.figures[0])
    assert (rifle.short, rifle.long) == ranges
    whose = [line.split(",")[0] for line in assumption_lines(typed)]
    assert (len(whose), whose.count("Set by you")) == (3, len(assume))


def test_rosters_say_whose_ranges_are_whose_and_what_changed_them():
    mine = force(figure("Hero", "Throw Star, Cyber Eyes, Telescopic Sight"))
    theirs = force(figure("Hero", "Light Laser"), stats={"Light Laser": {"long": 90}})
    names = [row[0] for row in gear_listings([mine, theirs])[0].rows]
    assert names == ["Light Laser (your ranges)", "Throw Star [2] with Cyber Eyes"]
    notes = [note.text for note in reading_notes({"Attacker": mine, "Defender": theirs})]
    assert "Defender. Set by you for Light Laser: long 90 cm." in notes


def test_an_owner_says_whether_armour_stacks():
    layered = figure("Elite", "Flak Jacket, Ablative Armour")
    assert stats_of(force(layered).figures[0]).armour == 2
    assert stats_of(force(layered, assume={"stacking": "Ablative Armour"}).figures[0]).armour == 2 + 1


def test_an_owners_pace_and_ranges_replace_ours_and_are_named():
    sentinel = figure("Sentinel", "Light Laser")
    assert list(assumption_lines(force(sentinel))) == [
        "Our ruling: the long range of a Light Laser is as far as it sees.",
        "Assumed to move as a human does: Sentinel Enforcer.",
    ]
    typed = force(sentinel, stats={"sentinel": {"move": "2in"}, "light laser": {"short": 30, "long": 120}})
    (laser,) = modes_of(typed.figures[0])
    assert (stats_of(typed.figures[0]).move, laser.short, laser.long) == (5.08, 30, 120)
    assert list(assumption_lines(typed)) == [
        "Set by you for Sentinel Enforcer: move 5.08 cm.",
        "Set by you for Light Laser: short 30 cm and long 120 cm.",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Sentinel Enforcer: {long: 9}", "Give its move."),
        ("Shotgun: {move: 9}", "Give its least, short or long."),
        ("Knife: {short: 9}", "Only a profile or a ranged weapon"),
        ("Shotgun: {short: 21}", "would be 21 and 20 cm"),
        ("Hero: {move: 0}", "0.1 or more"),
        ("Human Green: {move: 3}", "Green is under stats twice"),
    ],
)
def test_stats_that_do_not_fit_are_refused_with_their_line(line, cause, run):
    Path("f.yaml").write_text(f"groups: [{{figures: [{{profile: Green}}]}}]\nstats:\n  Green: {{move: 4}}\n  {line}\n")
    result = run("force check f.yaml")
    assert result.code == 2 and result.err.startswith("f.yaml:4  ") and cause in result.err
