import json
import re

import pytest
from scenes import ROOT

from battlespace.constraints.errors import BadInput
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.team_file import read_team, team_data

SHEET = """Team,Zoners
Street Cred,3
Name,Rank,EB,Base,Keywords,Influence,Tech,Count
Zoë <&> #1,Leader,30,32,Zoner/Special Deployment,2,1,
=Razor,,20,1in,,1,,
007,Gonk,5,,,,,2
"""


def team_of(source):
    return read_team(source, load_game("combat-zone"), {"base": 27 / 25.4})


@pytest.fixture
def read(tmp_path):
    def read(text, name="team.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return team_of(tmp_path / name)

    return read


def test_a_sheet_is_read_as_typed(read):
    team = read(SHEET)
    assert (team.name, team.street_cred) == ("Zoners", 3)
    assert [(m.name, m.tags, m.eb, m.form.diameter, dict(m.skills)) for m in team.models] == [
        ("Zoë <&> #1", ("leader", "zoner", "special-deployment"), 30, 1.2598, {"influence": 2, "tech": 1}),
        ("=Razor", (), 20, 1, {"influence": 1}),
        *[("007", ("gonk",), 5, 1.063, {})] * 2,
    ]
    assert {(model.id, model.side, model.kind) for model in team.models} == {("", None, "model")}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SHEET, "utf-8-sig"),
        (SHEET.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("sep=;\n" + SHEET.replace(",", ";").replace(";32;", ";32,0;"), "cp1252"),
        ("My list, for Friday\n,,,\n" + SHEET.replace("\n", "\n\n") + "Total,,60,,,3,1,\n", "utf-8"),
        (SHEET.replace("Name,Rank,EB,Base", " MODEL , type,Cost (EB),Base size (mm)"), "utf-8"),
        (SHEET.replace("Street Cred,3\n", "") + "Street Cred: 3\n", "utf-8"),
        (SHEET.replace(",30,", ",30 EB,").replace("Gonk,5,,", "GONK,5.00,-,"), "utf-8"),
    ],
)
def test_other_ways_of_saving_it_give_the_same_team(read, text, encoding):
    assert read(text, encoding=encoding) == read(SHEET)


def test_a_team_survives_being_recorded(read):
    team = read(SHEET + "=Razor,,20,1in,,1,,\nOdd,,,1.2345in,,,,\n")
    data = team_data(team, load_game("combat-zone"))
    assert team_of(data) == team == read(json.dumps(data), "team.json")


def test_the_two_examples_in_the_manual_are_one_team(read):
    page = (ROOT / "docs/teams.md").read_text(encoding="utf-8")
    first, second = (read(text, f"team.{kind}") for kind, text in re.findall("```(yaml|csv)\n([^`]*)```", page))
    assert first == second


def test_a_team_with_no_name_takes_its_files(read):
    assert read("name\nBoss\n", "Tyger Claws.csv").name == "Tyger Claws"


@pytest.mark.parametrize(
    ("heading", "cell", "inches"),
    [("base", "15", 0.5906), ("base", "2.54cm", 1), ("base", "200", 7.874), ("Base (in)", "2", 2)],
)
def test_base_sizes(read, heading, cell, inches):
    assert read(f"name,{heading}\nBoss,{cell}").models[0].form.diameter == inches


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("t.csv", "name,base\nBoss,14.9", 2, "Give its unit"),
        ("t.csv", "name,base\nBoss,27in", 2, "5 to 200 mm"),
        ("t.csv", "name,base\nBoss,201", 2, "5 to 200 mm"),
        ("t.csv", "Title\nname,eb,influense\nBoss,5,1", 2, 'Did you mean "influence"?'),
        ("t.csv", "name,eb,cost\nBoss,5,5", 1, "two columns"),
        ("t.csv", "rank,eb\nleader,5", 1, '"name" is missing'),
        ("t.csv", "name,eb\n\nBoss,5,7", 3, "under no heading"),
        ("t.csv", 'name,eb\n"Boss,5\nRazor,5\n', 2, "never closed"),
        ("t.csv", 'name,eb\n"Big\nBoss",5\nRazor,1.000', 4, "whole number"),
        ("t.csv", "name,rank\nBoss,leeder", 2, 'Did you mean "leader"?'),
        ("t.csv", "name,rank,keywords\nBoss,leader,gonk", 2, "cannot be both"),
        ("t.csv", "name,team\nBoss,Zoners\nCop,Lawmen", 3, "one team"),
        ("t.csv", "Street Cerd,3\nname,eb\nBoss,5", 1, "the Street Cred?"),
        ("t.csv", "name,count\nBoss,201", 1, "1 to 200 models"),
        ("t.yaml", "models:\n  - name: Boss\n    skills:\n      teck: 1", 4, 'Did you mean "tech"?'),
        ("t.yaml", "models:\n  - name: Ganger #2", 2, 'name: "Ganger #2"'),
        ("t.yaml", "models:\n  - {name: Boss, eb: -5}", 2, "whole number"),
        ("t.yaml", "name: Shelf\npieces: []", 2, "not a team"),
    ],
)
def test_bad_files_are_refused_with_line_and_cause(read, name, text, line, cause):
    with pytest.raises(BadInput, match=f"{name}:{line} ") as refusal:
        read(text, name)
    assert cause in str(refusal.value)


def test_a_workbook_or_a_missing_file_is_explained(read, tmp_path):
    with pytest.raises(BadInput, match="cannot be read as a workbook"):
        read("PK\x03\x04", "team.xlsx")
    with pytest.raises(BadInput, match="no such file"):
        team_of(tmp_path / "gone.csv")
