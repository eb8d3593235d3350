import base64
import json
import shutil
from pathlib import Path

import pytest
from editor_client import TURF_WAR, Client, Refused, client_for

from battlespace.generator import check
from battlespace.generator.editor.owned import owned_file

pytestmark = pytest.mark.usefixtures("undrawn")

STORED = Path(__file__).parents[2] / "stored" / "3a2fba0" / "owned.json"
GAME = {"scenario": "turf-war"}
KIT = [{"kind": "building", "size": "7 x 4", "height": "5", "name": "Wok 🍜", "always": "yes"}, {"kind": " "}]
TEAMS = [{"name": name, "rows": [{"name": f"{name} boss", "rank": "leader", "base": "32"}]} for name in ("Tiger", "Ox")]


def picked(name, content):
    return {**GAME, "name": name, "content": base64.b64encode(content).decode()}


def test_what_is_owned_is_there_next_time_and_makes_the_table():
    Client().ask("own", **GAME, owned={"kit": KIT, "measures": {"red": "3 1/2", "green": ""}, "teams": TEAMS})
    client = Client()
    assert client.ask("owned", scenario="heist")["owned"]["kit"] == KIT[:1]
    assert client.ask("owned", scenario="classic-firefight")["owned"]["kit"] == []
    client.ask("start", **GAME, kit="own", own_lengths=True, teams=[1, 0], seed="1")
    setup = client.session.setup
    assert [(p.name, sorted(p.form.size), p.height) for p in setup.pieces if p.is_a("terrain")] == [
        ("Wok 🍜", [4, 7], 5)
    ]
    assert setup.measures["red"] == 3.5 and setup.teams["attacker"].name == "Ox"


@pytest.mark.parametrize(
    ("owned", "cause"),
    [
        ({"kit": [*KIT, {"kind": "building", "size": "6 x wide"}]}, r'Terrain, row 2: .*"wide"'),
        ({"measures": {"red": "long"}}, r'Red: .*"long"'),
        ({"teams": [{"name": "Ox", "rows": [{"rank": "gonk"}]}]}, "Ox, row 1: a name is missing. Fill it in"),
        ({"teams": [{"name": "Ox", "rows": [{"name": "Bo"}, {"rank": "", "name": " "}]}]}, "Ox, row 2: a name is"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_kept(owned, cause):
    with pytest.raises(Refused, match=f"422 {cause}"):
        Client().ask("own", **GAME, owned=owned)
    assert not owned_file().exists()


def test_a_picked_kit_comes_back_as_rows_that_mean_the_same():
    text = "pieces:\n- {kind: barrier, name: Café, outline: [[0, 0], [4, 0], [2, 3]], count: 2}\n"
    client = Client()
    (row,) = client.ask("read_kit", **picked("mine.yaml", text.encode("utf-16")))["rows"]
    assert (row["name"], row["count"], row["size"]) == ("Café", "2", "0, 0; 4, 0; 2, 3")
    client.ask("own", **GAME, owned={"kit": [row]})
    assert client.ask("owned", **GAME)["owned"]["kit"][0]["size"] == row["size"]


def test_a_picked_workbook_gives_a_team():
    content = (Path(__file__).parents[2] / "cases" / "tables" / "team.xlsx").read_bytes()
    team = Client().ask("read_team", **picked("My gang.xlsx", content))["team"]
    Client().ask("own", **GAME, owned={"teams": [team]})
    assert team["rows"] and Client().ask("owned", **GAME)["owned"]["teams"][0] == team | {
        "rows": [{key: cell for key, cell in row.items() if cell} for row in team["rows"]]
    }


def test_a_column_that_is_passed_over_is_named():
    (note,) = Client().ask("read_kit", **picked("shelf.csv", b"kind,Painted by\ncontainer,me\n"))["notes"]
    assert "shelf.csv" in note and "Painted by" in note


def test_a_bad_file_is_called_by_its_own_name():
    with pytest.raises(Refused, match=r'422 \.\./my kit\.yaml:1 .*Did you mean "container"'):
        Client().ask("read_kit", **picked("../my kit.yaml", b"pieces: [{kind: contaner}]"))


def test_a_spoilt_list_is_neither_used_nor_overwritten():
    owned_file().parent.mkdir(parents=True)
    owned_file().write_text("{")
    with pytest.raises(Refused, match="Mend it, or delete it"):
        Client().ask("own", **GAME, owned={})
    assert owned_file().read_text() == "{"


def test_the_table_that_is_picked_is_the_one_that_was_shown():
    client = Client()
    offers = [client.ask("offer", **GAME, kit="none", models="1")["offer"] for _ in range(2)]
    assert client.session.setup is None and len({setup.seed for setup in client.session.offers.values()}) == 2
    client.ask("pick", offer=offers[0])
    assert client.session.setup is client.session.offers[offers[0]]


@pytest.mark.parametrize(("named", "legal"), [("", True), ("measures: {red: 3}\n", False)])
def test_an_opened_file_that_names_no_lengths_is_judged_and_saved_with_ones_own(tmp_path, named, legal):
    Client().ask("own", **GAME, owned={"measures": {"red": "3.5"}})
    # The base of a1 reaches 3.4 in from the west edge.
    client = client_for(tmp_path, TURF_WAR.replace("at: [1.5, 6]", "at: [2.9, 6]") + named)
    assert client.ask("state")["table"]["legal"] == legal
    client.ask("save")
    assert check(tmp_path / "table.yaml").legal == legal


def own_as_released():
    owned_file().parent.mkdir(parents=True)
    return json.loads(Path(shutil.copy(STORED, owned_file())).read_bytes())


def test_a_list_that_was_stored_by_the_last_release_is_shown_whole():
    stored, client = own_as_released()["combat-zone"], Client()
    assert client.ask("owned", **GAME)["owned"] == stored
    drawn = client.ask("terrain_pictures", **GAME, owned=stored)
    assert [(one["look"], one["size"], one["height"]) for one in drawn[::2]] == [
        ("building", "6x4", "4"),
        ("building", "3.5", "4"),
        ("wall", "3x0.5", "0.75"),
    ]
    assert len({one["picture"]["svg"] for one in drawn}) == 5


def test_a_row_that_cannot_be_drawn_says_why_and_spares_the_others():
    rows = [{"kind": "car", "size": "4 x wide"}, {"kind": "car", "count": "0", "size": " "}]
    bad, good = Client().ask("terrain_pictures", **GAME, owned={"kit": rows})
    assert '"wide"' in bad and good["look"] == "vehicle"


@pytest.mark.parametrize(("scenario", "sizes"), [("turf-war", [3, 5]), ("classic-firefight", [None, 10])])
def test_an_own_team_meets_plain_models(scenario, sizes):
    own_as_released()
    (client := Client()).ask("start", scenario=scenario, kit="none", teams=[None, 0], models="3", seed="1")
    setup = client.session.setup
    plain, own = ([p for p in setup.pieces if p.kind == "model" and p.side == role] for role in setup.scenario.roles)
    assert len(own) == sizes[1] and len(plain) == (sizes[0] or len(plain)) > 0
    assert not check(setup).violations


@pytest.mark.parametrize("teams", [[0, 1], [-1, 0], [0], [None, None]])
def test_a_team_that_is_not_owned_is_refused(teams):
    own_as_released()
    with pytest.raises(Refused, match="no longer among your teams"):
        Client().ask("start", **GAME, teams=teams)


def test_own_terrain_is_the_first_that_add_offers_on_a_typed_table(tmp_path):
    (client := client_for(tmp_path)).ask("own", **GAME, owned={"kit": KIT})
    assert next(one["name"] for one in client.ask("state")["table"]["shelf"] if one["group"] == "Terrain") == "Wok 🍜"
    assert client.add("Wok 🍜").height == 5
