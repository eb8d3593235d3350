import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from editor_client import TURF_WAR, Client, Refused, client_for

from battlespace.generator import load, save
from battlespace.generator.editor import table_file as disk

pytestmark = pytest.mark.usefixtures("undrawn")

COMMENTED = (Path(__file__).parents[2] / "cases" / "tables" / "commented.yaml").read_text("utf-8")
SMALL = {"scenario": "turf-war", "kit": "none", "models": "1", "seed": "1"}


def test_saving_changes_only_what_was_moved(tmp_path):
    client = client_for(tmp_path)
    client.drag("b1", 16, 12)
    assert not client.ask("save")["unsaved"]
    client.drag("a1", 2, 7)
    client.ask("save")
    assert (tmp_path / "table.yaml").read_text() == TURF_WAR.replace("15, 11", "16, 12").replace("1.5, 6", "2, 7")
    assert [path.name for path in tmp_path.iterdir()] == ["table.yaml"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_file_from_windows_keeps_its_encoding_and_line_ends(tmp_path, encoding):
    text, file = TURF_WAR.replace("noodle bar", "café").replace("\n", "\r\n"), tmp_path / "table.yaml"
    file.write_bytes(text.encode(encoding))
    client = Client(file)
    client.drag("a1", 2, 7)
    client.ask("save")
    assert file.read_bytes() == text.replace("1.5, 6", "2, 7").encode(encoding)


def test_a_json_file_stays_json(tmp_path):
    save(client_for(tmp_path).session.setup, tmp_path / "table.json")
    client = Client(tmp_path / "table.json")
    client.drag("a1", 2, 7)
    client.ask("save")
    assert json.loads((tmp_path / "table.json").read_text())["pieces"][2]["at"] == [2, 7]


def test_a_spreadsheet_stays_one_even_if_it_has_to_be_made_again(tmp_path):
    client = Client(file := tmp_path / "table.csv")
    client.session.change(client_for(tmp_path).session.setup)
    client.ask("save")
    for x in (2, 2.5):
        client.drag("a1", x, 7)
        client.ask("save")
        assert load(file).pieces[2].at == (x, 7) and "pieces:" not in file.read_text("utf-8")
        file.unlink()


def test_a_change_on_disk_is_never_overwritten_unseen(tmp_path):
    client, file = client_for(tmp_path), tmp_path / "table.yaml"
    client.drag("a1", 2, 7)
    file.write_text(theirs := TURF_WAR.replace("[8, 16]", "[9, 16]") + "# moved the container\n")
    with pytest.raises(Refused, match=r"409 table\.yaml was changed"):
        client.ask("save")
    assert file.read_text() == theirs
    assert client.ask("copy").decode() == TURF_WAR.replace("1.5, 6", "2, 7")
    assert not client.ask("reload")["unsaved"] and client.piece("c1").at == (9, 16)
    client.ask("undo")
    client.ask("save")
    assert file.read_text() == TURF_WAR.replace("1.5, 6", "2, 7") + "# moved the container\n"


def test_a_file_that_was_spoilt_meanwhile_loses_nobody_their_work(tmp_path):
    client, file = client_for(tmp_path), tmp_path / "table.yaml"
    client.drag("a1", 2, 7)
    file.write_text("pieces: [")
    with pytest.raises(Refused, match="cannot be read"):
        client.ask("reload")
    with pytest.raises(Refused, match="409"):
        client.ask("save")
    assert (file.read_text(), client.piece("a1").at) == ("pieces: [", (2, 7))


def test_a_file_that_was_deleted_is_made_again_with_its_comments(tmp_path):
    client = client_for(tmp_path)
    (tmp_path / "table.yaml").unlink()
    client.ask("save")
    assert (tmp_path / "table.yaml").read_text() == TURF_WAR


def test_a_write_that_fails_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    client = client_for(tmp_path)
    client.drag("a1", 2, 7)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refused, match="No space left"):
        client.ask("save")
    assert [path.read_text() for path in tmp_path.iterdir()] == [TURF_WAR] and client.session.unsaved


def test_with_no_file_it_makes_a_new_one_and_keeps_to_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "turf-war.yaml").write_text("mine")
    client = Client()
    assert client.ask("state")["table"] is None
    assert client.ask("start", **SMALL)["unsaved"]
    assert client.ask("save")["file"] == "turf-war-2.yaml"
    client.ask("remove", id="a1")
    client.ask("save")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["turf-war-2.yaml", "turf-war.yaml"]
    assert [piece.id for piece in load("turf-war-2.yaml").pieces] == ["d1"]


def test_a_new_name_is_made_by_save_unless_it_was_taken_meanwhile(tmp_path):
    first, second = Client(tmp_path / "new.yaml"), Client(tmp_path / "new.yaml")
    first.ask("start", **SMALL)
    second.session.change(first.session.setup)
    assert not list(tmp_path.iterdir())
    first.ask("save")
    with pytest.raises(Refused, match="409"):
        second.ask("save")
    with pytest.raises(disk.ChangedOnDisk):
        disk._create(tmp_path / "new.yaml", b"", disk.ChangedOnDisk("taken"))
    assert load(tmp_path / "new.yaml") == first.session.setup


def test_each_new_table_gets_its_own_file_and_undo_goes_back_to_the_last(tmp_path):
    client = client_for(tmp_path)
    for name in ("turf-war.yaml", "turf-war-2.yaml"):
        client.ask("start", **SMALL)
        assert client.ask("save")["file"] == name and (tmp_path / name).exists()
    assert [client.ask("undo")["file"] for _ in range(2)] == ["turf-war.yaml", "table.yaml"]
    assert (tmp_path / "table.yaml").read_text() == TURF_WAR and not client.session.unsaved


def test_save_as_keeps_the_comments_and_leaves_other_files_alone(tmp_path):
    client = client_for(tmp_path)
    client.drag("a1", 2, 7)
    assert client.ask("save_as", name="Friday night")["file"] == "Friday night.yaml"
    assert (tmp_path / "Friday night.yaml").read_text() == TURF_WAR.replace("1.5, 6", "2, 7")
    for name, cause in (("table.yaml", "already"), ("../out.yaml", "plain name"), (" ", "plain name")):
        with pytest.raises(Refused, match=cause):
            client.ask("save_as", name=name)
    assert client.ask("listing")["names"] == ["Friday night.yaml", "table.yaml"]
    assert client.ask("open_file", name="table.yaml")["file"] == "table.yaml" and client.piece("a1").at == (1.5, 6)
    with pytest.raises(Refused, match="not in the editor's folder"):
        client.ask("open_file", name=str(tmp_path / "table.yaml"))


def test_a_change_on_disk_is_loaded_with_the_page_unless_there_is_work_to_lose(tmp_path):
    client, file = client_for(tmp_path), tmp_path / "table.yaml"
    file.write_text(TURF_WAR.replace("[8, 16]", "[9, 16]"))
    assert not client.ask("state")["changedOnDisk"] and client.piece("c1").at == (9, 16)
    client.drag("a1", 2, 7)
    file.write_text(TURF_WAR)
    assert client.ask("state")["changedOnDisk"] and client.piece("a1").at == (2, 7)


def test_comments_outlast_a_removal_that_is_undone_and_the_tape_that_they_were_on(tmp_path):
    client = client_for(tmp_path, COMMENTED)
    for route, question in (("remove", {"id": "d1"}), ("save", {}), ("undo", {})):
        client.ask(route, **question)
    client.ask("move", id="c2", tape="W 6, S 12, centre")
    client.ask("save")
    tape = "    tape:\n      west: 3     # roughly\n      south: 8    # to the rib\n"
    wanted = COMMENTED.replace(tape, "").replace(
        "metric one\n", "metric one\n    at: [6, 12]  # roughly  # to the rib\n"
    )
    assert (tmp_path / "table.yaml").read_text() == wanted


def any_edit(client, dice):
    piece = dice.choice(client.session.setup.pieces).id
    x, y = dice.uniform(2, 28), dice.uniform(2, 20)
    edits = (
        lambda: client.drag(piece, x, y),
        lambda: client.ask("move", id=piece, turn=45),
        lambda: client.ask("remove", id=piece),
        lambda: client.ask("resize", id=piece, size="2x3"),
        lambda: client.ask("stand", id=piece, place=["reserve"], near=[0, 0]),
        lambda: client.add("Container", x, y),
        lambda: client.set(piece, "Name", "# odd: name"),
        lambda: client.set(None, "Yellow", "8"),
    )
    with suppress(Refused):  # such as dragging what is carried
        dice.choice(edits)()


@pytest.mark.parametrize("name", ["table.yaml", "table.json", "table.csv"])
def test_any_edit_followed_by_its_undo_saves_the_original_bytes(tmp_path, name):
    client, dice = client_for(tmp_path, COMMENTED), Random(name)
    client.ask("save_as", name=name)
    client, original, changed = Client(file := tmp_path / name), file.read_bytes(), 0
    for _ in range(6):
        for _ in range(dice.randint(1, 2)):
            any_edit(client, dice)
            client.session.save()
        changed += file.read_bytes() != original
        while client.session.past:
            client.session.undo()
        client.session.save()
        assert file.read_bytes() == original
    assert changed >= 3


def test_a_reroll_that_is_saved_and_undone_leaves_no_trace(tmp_path):
    client = client_for(tmp_path, COMMENTED)
    for route in ("reroll", "save", "undo", "save"):
        client.ask(route)
    assert (tmp_path / "table.yaml").read_text() == COMMENTED
