"""What the readers say of a file reaches the page, and bands keep their order there."""

from base64 import b64encode

import pytest
from editor_client import TURF_WAR, Client, Refused, client_for


def notes(client):
    return " ".join(client.ask("state")["table"]["notes"])


def test_a_table_that_is_not_unicode_gets_a_note_on_the_computers_page_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    (path := tmp_path / "t.yaml").write_bytes(TURF_WAR.replace("id: b1,", "id: b1, name: Łaźnia,").encode("cp1250"))
    host = Client(path, shared=True)
    assert 't.yaml:5  note  this file is not Unicode, so it was read as Windows-1250: "Łaźnia"' in notes(host)
    assert "Unicode" not in notes(host.with_link("attacker"))


def test_so_does_a_picked_team(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    content = b64encode("Name,Rank\nÓscar,Leader".encode("cp1252")).decode()
    (note,) = Client().ask("read_team", scenario="turf-war", name="mine.csv", content=content)["notes"]
    assert note.startswith("mine.csv:2") and 'Windows-1252: "Óscar"' in note


def test_a_letter_with_no_font_is_named_before_it_is_printed(tmp_path, monkeypatch):
    monkeypatch.setattr("battlespace.output.pages.pdf._has_font", lambda letter: letter == "中")
    assert "no font for 田 (U+7530)." in notes(client_for(tmp_path, TURF_WAR.replace("id: b1,", "id: b1, name: 田中,")))


def test_bands_out_of_order_are_refused_but_a_stored_tables_can_be_mended(tmp_path):
    with pytest.raises(Refused, match="must be shorter than YELLOW"):
        Client().ask("own", scenario="turf-war", owned={"measures": {"red": "35", "yellow": "7.5"}})
    client = client_for(tmp_path, TURF_WAR + "measures: {red: 35, yellow: 75}")
    assert "must be shorter" in notes(client)
    for band, length in ("yellow", "7.5"), ("red", "3.5"):
        client.ask("set_field", id=None, key=f"measures.{band}", value=length)
    with pytest.raises(Refused, match="must be shorter than YELLOW"):
        client.ask("set_field", id=None, key="measures.red", value="35")
    assert client.session.setup.measures == {"red": 3.5, "yellow": 7.5}
