import pytest

from battlespace.constraints.model.teams import total_eb
from battlespace.constraints.views import project
from battlespace.generator import IllegalTable, check, generate, load, save
from battlespace.output.sections.setup_notes import rosters

# Paid for: 30 + 12 of Gear + 5 = 47 EB. Scored: 30 + 5 + 5 = 40 EB. Influence 1 allows one Gonk, and one is free.
AS_YAML = """
name: Zoners
rewards: Won Quarter Mile
models:
  - {name: Zoë, rank: leader, eb: 30, gear: 12, rewards: Promoted, skills: {influence: 1}}
  - {name: Ganger, rank: gonk, eb: 5}
  - {name: Ganger, rank: gonk, eb: 5, free: true}
"""
AS_CSV = """Team,Zoners
Rewards,Won Quarter Mile
Name,Rank,EB,Gear (EB),Free,Rewards,Influence
Zoë,Leader,30,12,,Promoted,1
Ganger,Gonk,5,,no,,
Ganger,Gonk,5,,x,,
"""


def table(folder, text, name="team.yaml", eb=47):
    (path := folder / name).write_text(text, encoding="utf-8")
    return generate("turf-war", seed=1, effort=0, kit="none", eb=eb, teams={"attacker": path, "defender": path})


@pytest.mark.parametrize(("text", "name"), [(AS_YAML, "team.yaml"), (AS_CSV, "team.csv")])
def test_the_roster_prints_gear_rewards_and_what_is_free(tmp_path, text, name):
    save(table(tmp_path, text, name), saved := tmp_path / f"table-{name}")
    setup = load(saved)
    assert check(setup).violations == ()
    assert total_eb([piece for piece in setup.pieces if piece.side == "attacker"]) == 40
    roster = rosters(project(setup))[0]
    assert roster.heading == "Attacker: Zoners (3 models, 47 EB, Street Cred 0). Rewards: Won Quarter Mile"
    shown = [[row[roster.columns.index(column)] for column in ("EB", "Gear EB", "Rewards")] for row in roster.rows]
    assert shown == [["30", "12", "Promoted"], ["5", "", ""], ["5, free", "", ""]]


def test_gear_counts_against_the_budget(tmp_path):
    with pytest.raises(IllegalTable, match="costs 47 EB with its Gear and may cost at most 46 EB"):
        table(tmp_path, AS_YAML, eb=46)


def test_only_a_free_gonk_is_beyond_the_limit(tmp_path):
    with pytest.raises(IllegalTable, match=r"has 2 Gonks and may have at most 1.*\n.* made for \w.* as Attacker"):
        table(tmp_path, AS_YAML.replace(", free: true", ""), eb=100)


def test_a_column_that_names_gear_costs_nothing(tmp_path):
    setup = table(tmp_path, "Name,Rank,EB,Gear\nZoë,Leader,30,Pistol\n", "team.csv")
    assert [piece.gear_cost for piece in setup.pieces] == [0, 0]
