import re
from contextlib import suppress

import pytest
from editor_client import Refused, client_for, first_page
from scenes import TABLES

from battlespace.generator import load

BOX = (TABLES / "whats-in-the-box.yaml").read_text("utf-8")
MULE = re.sub(r"(?m)^secrets:.*\n(  .*\n)*", "", (TABLES / "the-mule.yaml").read_text("utf-8"))


def mule(piece_id, seed=1):
    return f"{MULE}seed: {seed}\noptions: {{choices: {{mule: {piece_id}}}}}\nsecrets: {{mule: {{value: {piece_id}}}}}\n"


def all_that_is_heard(folder, text, view, piece_id):
    folder.mkdir()
    client = client_for(folder, text, view=view)
    client.ask("state")
    client.ask("details", id=piece_id)
    client.drag(piece_id, 15, 3, route="preview")
    client.drag(piece_id, 15, 3)
    client.ask("violation", index=0)
    client.ask("report")
    client.ask("layer", name="south-west")
    client.fields()
    client.fields(piece_id)
    client.ask("remove", id=piece_id)
    client.ask("undo")
    with suppress(Refused):
        client.ask("copy")
    return [re.sub(rb'"(revision|tableKey)":"\w+"', b"", body) for body in client.heard]


@pytest.mark.parametrize(
    ("one", "other", "view", "piece_id"),
    [
        # The second has two markers with one value, which is a fault that would give it away.
        (f"{BOX}seed: 1\n", BOX.replace("value: 2,", "value: 8,") + "seed: 2\n", "headhunter", "o1"),
        (mule("d1", seed=1), mule("d2", seed=2), "public", "d2"),
    ],
    ids=["markers", "mule"],
)
def test_tables_that_differ_only_in_secrets_are_answered_alike(tmp_path, one, other, view, piece_id):
    heard = all_that_is_heard(tmp_path / "one", one, view, piece_id)
    assert heard == all_that_is_heard(tmp_path / "other", other, view, piece_id)


def test_a_view_shows_its_own_secrets_and_an_unknown_view_none(tmp_path, undrawn):
    client = client_for(tmp_path, BOX)
    views = ("public", "defender", "referee", "nobody")
    shown = ["objective, value 4" in str(client.ask("state", view=view)["table"]["pieces"]) for view in views]
    assert shown == [False, True, True, False]


def test_saving_from_the_public_view_loses_no_secret(tmp_path, undrawn):
    client = client_for(tmp_path, f"{BOX}seed: 77\n")
    client.drag("c2", 7, 6)
    client.ask("resize", id="o3", size="1.25")
    client.ask("save")
    saved = load(tmp_path / "table.yaml")
    assert [piece.value for piece in saved.pieces if piece.kind == "objective"] == [2, 4, 6, 8, 10]
    assert saved.seed == 77 and client.piece("o2").at == (7, 6)


def test_a_secret_goes_only_with_the_piece_that_it_names(tmp_path, undrawn):
    client = client_for(tmp_path, mule("d2"))
    client.ask("remove", id="d1")
    assert client.session.setup.secrets["mule"].value == "d2"
    client.ask("remove", id="d2")
    client.ask("save")
    assert load(tmp_path / "table.yaml").secrets == {}


def test_a_secret_fault_is_named_only_to_the_referee_but_saving_warns_of_it(tmp_path, undrawn):
    client = client_for(tmp_path, BOX.replace("value: 2,", "value: 8,"))
    assert "rule about a secret" in client.ask("save")["news"]
    assert "value 8" in client.ask("state", view="referee")["table"]["violations"][0]["message"]


def test_a_failure_gives_its_reason_only_to_the_referee(tmp_path, undrawn, unadvised):
    client = client_for(tmp_path, BOX.replace("value: 2,", "value: 77,"))
    with pytest.raises(Refused, match="77"):
        client.ask("reroll", locked=["o1"], view="referee")
    with pytest.raises(Refused, match=r"422 [^7]*referee's view"):
        client.ask("reroll", locked=["o1"])


def test_the_sheet_is_that_of_the_view(tmp_path):
    client = client_for(tmp_path, mule("d2", seed=987654))
    assert ["987654" in first_page(client.ask("sheet", view=view)) for view in ("public", "referee")] == [False, True]


def test_secrets_are_said_to_show_only_in_a_view_that_has_some(tmp_path, undrawn):
    client = client_for(tmp_path, mule("d2"))
    views = ("public", "attacker", "defender", "referee")
    assert [client.ask("state", view=view)["table"]["showsSecrets"] for view in views] == [False, False, True, True]


def test_a_sheet_is_stamped_just_when_its_view_shows_an_error(tmp_path):
    client = client_for(tmp_path, BOX.replace("value: 2,", "value: 8,"))
    for view, legal in (("public", True), ("referee", False)):
        text = first_page(client.ask("sheet", view=view))
        assert (client.ask("state", view=view)["table"]["legal"], "NOT LEGAL" not in text) == (legal, legal)


def test_an_export_is_that_of_the_view(tmp_path):
    tables = (BOX, BOX.replace("value: 2,", "value: 8,"))
    exports = [client_for(tmp_path, text, view="headhunter").ask("export", to="tts") for text in tables]
    assert exports[0] == exports[1] and b"ObjectStates" in exports[0]
