"""What the screens before a table ask of the server, and the colours that they share with the others."""

import json
import re
from io import BytesIO
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
from editor_client import TURF_WAR, Client, Refused

from battlespace.generator.editor import event_job, server
from battlespace.scenarios.event_file import read_event

THEME = (Path(server.__file__).parent / "page" / "theme.css").read_text("utf-8")
COLOURS = {name: pair for name, *pair in re.findall(r"--([\w-]+): light-dark\(#(\w{6}), #(\w{6})\)", THEME)}
TONES = ["accent", "error", "warning", "legal"]
GROUNDS = ["page", "surface", "wash", *(f"{tone}-wash" for tone in TONES)]


def contrast(*colours):
    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour)]
        red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_text_and_the_edges_of_controls_meet_wcag_aa(theme):
    assert contrast("000000", "ffffff") == pytest.approx(21) and contrast("777777", "ffffff") < 4.5
    text = [*product(["ink", "soft", "secret", *TONES], GROUNDS), *product(["on-colour"], [*TONES, "secret"])]
    least = dict.fromkeys([*text, ("on-night", "night"), ("highlight", "night")], 4.5)
    least |= dict.fromkeys(product(["rim"], GROUNDS[:3]), 3)
    assert [pair for pair in least if contrast(*(COLOURS[name][theme] for name in pair)) < least[pair]] == []


def test_a_recent_table_comes_back_with_its_unsaved_work(tmp_path):
    (path := tmp_path / "table.yaml").write_text(TURF_WAR)
    client = Client(path, drafts=tmp_path / "drafts")
    client.ask("remove", id="c1")
    client.ask("start", scenario="heist", kit="none", models="1", seed="1")
    (tmp_path / "drafts" / "spoilt.json").write_text("{")
    recent = {one["name"]: one for one in client.ask("recent")}
    assert {name: (one["file"], one["unsaved"]) for name, one in recent.items()} == {
        "Heist": (None, True),
        "Turf War": ("table.yaml", True),
    }
    assert client.ask("carry_on", offer=recent["Turf War"]["id"])["file"] == "table.yaml"
    assert client.piece("a1") and not client.piece("c1")
    with pytest.raises(Refused, match="draft is gone"):
        client.ask("carry_on", offer="other")


def test_every_scenario_has_a_sentence_and_each_game_a_map():
    client = Client()
    cards = client.ask("scenarios")
    assert all(card["summary"] for card in cards)
    for card in {card["game"]: card for card in cards}.values():
        left, top, right, bottom = client.ask("scenario_picture", scenario=card["id"])["bounds"]
        assert right > left and bottom > top
    assert [card["id"] for card in cards if "event" not in card["options"] and card["units"] == "sq"]


@pytest.mark.parametrize(
    ("rounds", "keys", "cause"),
    [
        (["heist"], {"tables": "lots"}, "tables"),
        (["heist"], {"tables": "2", "stock": "club.yaml"}, "no built-in kit"),
        (["mine.yaml"], {"tables": "2"}, "no built-in scenario"),
        (["cqb-raid"], {"tables": "2"}, "has no events"),
    ],
)
def test_a_bad_event_is_refused_at_once(rounds, keys, cause):
    with pytest.raises(Refused, match=f"422 .*{cause}") as refusal:
        (client := Client()).ask("make_event", rounds=rounds, keys=keys)
    assert "event.json" not in str(refusal.value) and client.ask("event_progress") is None


def test_a_pack_is_made_of_own_terrain_and_holds_what_makes_it_again(tmp_path):
    client = Client()
    client.ask(
        "own", scenario="heist", owned={"kit": [{"kind": "building", "name": "Wok"}], "measures": {"red": "3.5"}}
    )
    keys = {"name": "Club/night", "tables": "1", "kit": "own", "effort": "0", "models": "1", "board": "90x60cm"}
    client.ask("make_event", rounds=["turf-war"], keys=keys)
    client.session.event.join()
    progress = client.ask("event_progress")
    assert (progress["done"], progress["steps"], progress["ready"]) == (3, 3, True)  # a map, a sheet, the booklet
    ZipFile(BytesIO(client.ask("event_pack"))).extractall(tmp_path)
    assert "Wok" in (tmp_path / "packing-list.txt").read_text("utf-8")
    assert (tmp_path / "sheets.pdf").read_bytes().startswith(b"%PDF")
    again = read_event(tmp_path / "event.json").typed
    assert again.measures == {"red": 3.5} and again.seed == json.loads((tmp_path / "event.json").read_text())["seed"]


def test_a_pack_that_is_stopped_ends_at_its_next_step(monkeypatch):
    monkeypatch.setattr(event_job.EventJob, "start", lambda job: None)
    monkeypatch.setattr(event_job, "make_pack", lambda event, step: [step(), client.ask("make_event"), step(), step()])
    (client := Client()).ask("make_event", rounds=["heist"], keys={"tables": "2"})
    (job := client.session.event).run()
    assert job.done == 1 and client.ask("event_progress") is None
    with pytest.raises(Refused, match="no pack yet"):
        client.ask("event_pack")
