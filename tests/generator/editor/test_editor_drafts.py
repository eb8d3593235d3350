"""Work outlasts the editor's process. A restart is a second client on the same folder of drafts."""

import shutil
import socket
import sys
from pathlib import Path

import pytest
from editor_client import MULE_IN_TURN, TURF_WAR, Client, Refused, small_table
from scenes import ROOT

from battlespace.generator import load
from battlespace.generator.editor.session import recent_drafts
from battlespace.generator.editor.sharing import HOST, Seat
from battlespace.generator.settings import settings_folder

pytestmark = pytest.mark.usefixtures("undrawn")
TABLE = Path("table.yaml")


@pytest.fixture(autouse=True)
def on_a_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TABLE.write_text(TURF_WAR)


def start(path=TABLE, **options):
    return Client(path, drafts=settings_folder() / "drafts", **options)


def test_unsaved_work_and_locks_are_carried_on_and_saved_with_the_comments():
    first = start()
    first.ask("remove", id="a2")
    first.ask("lock", ids=["b1"], on=True)
    second = start()
    state = second.ask("state")
    assert (state["unsaved"], state["locked"], second.piece("a2")) == (True, ["b1"], None)
    assert TABLE.read_text() == TURF_WAR
    second.ask("save")
    assert TABLE.read_text() == "".join(line for line in TURF_WAR.splitlines(True) if "a2" not in line)
    assert not start().ask("state")["unsaved"]


def test_undo_leads_from_a_draft_back_to_the_file():
    start().ask("remove", id="a2")
    assert not start().ask("undo")["unsaved"] and start().piece("a2")


def test_the_tool_still_plays_its_side():
    TABLE.write_text(MULE_IN_TURN)
    start().ask("hand_over", roles=["defender"])
    assert start().ask("state")["toolPlays"] == ["defender"]


@pytest.mark.parametrize("scenario", ["cqb-raid", "service-denial", "classic-firefight"])
def test_a_table_with_no_file_is_carried_on_whole_in_its_own_folder_alone(scenario, tmp_path, monkeypatch):
    first = start(None)
    first.session.change(small_table(scenario))
    first.ask("state")
    assert start(None).session.setup == small_table(scenario)
    assert start().session.setup == load(TABLE)
    monkeypatch.chdir(tmp_path.parent)
    assert start(None).session.setup is None


def test_each_table_has_a_draft_and_open_carries_on_from_it():
    first = start()
    first.ask("remove", id="a2")
    first.ask("start", scenario="heist", kit="none", models="1")
    drafts = [draft.table["scenario"] for draft, _ in recent_drafts(settings_folder() / "drafts")]
    assert sorted(drafts) == ["heist", "turf-war"]
    second = start()
    assert second.session.setup == first.session.setup
    assert "had not saved" in second.ask("open_file", name="table.yaml")["news"] and not second.piece("a2")


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's own folder guards it")
def test_no_other_user_can_read_a_draft():
    start().ask("remove", id="a2")
    (draft,) = (settings_folder() / "drafts").iterdir()
    assert (draft.stat().st_mode & 0o777, draft.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_file_that_changed_meanwhile_is_read_unless_that_would_lose_work():
    start().ask("state")
    TABLE.write_text(TURF_WAR.replace("[8, 16]", "[8, 17]"))
    second = start()
    assert second.piece("c1").at == (8, 17)
    second.ask("remove", id="a2")
    TABLE.write_text(TURF_WAR)
    third = start()
    assert third.ask("state")["changedOnDisk"] and not third.piece("a2")
    with pytest.raises(Refused, match="409"):
        third.ask("save")


def test_links_outlast_a_restart_but_not_the_end_of_sharing_or_another_table_in_the_file():
    def restart(route="links"):
        (host := start(shared=True)).ask(route)
        return host.session.links.key_for(HOST), host.session.links.key_for(Seat("attacker"))

    first = restart()
    assert restart() == first
    restart("end_sharing")
    second = restart()
    assert second[1] != first[1]
    TABLE.write_text(f"{TURF_WAR}seed: 5\n")
    assert restart()[1] != second[1]


def test_two_editors_on_one_table_do_not_write_over_each_others_draft():
    start().ask("state")
    one, other = start(), start()
    one.ask("remove", id="a2")
    other.ask("remove", id="c1")
    ids = [{piece["id"] for piece in draft.table["pieces"]} for draft, _ in recent_drafts(settings_folder() / "drafts")]
    assert sorted(map(sorted, ids)) == [["a1", "a2", "b1", "d1"], ["a1", "b1", "c1", "d1"]]


def test_a_damaged_draft_is_passed_over_and_one_that_cannot_be_written_is_told():
    start().ask("remove", id="a2")
    (draft,) = (folder := settings_folder() / "drafts").iterdir()
    draft.write_text("{")
    client = start()
    assert client.piece("a2")
    shutil.rmtree(folder)
    folder.touch()
    client.ask("remove", id="a2")
    assert "No draft is kept" in client.ask("revision")["draftTrouble"]


def test_a_port_that_has_been_taken_meanwhile_is_given_up(run, monkeypatch):
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: server.close())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        first = start()
        first.session.port = taken.getsockname()[1]
        first.ask("remove", id="a2")
        result = run("edit table.yaml --no-browser")
    assert result.code == 0 and "Carrying on" in result.out and f":{first.session.port}/" not in result.out


def test_a_workbook_goes_by_its_own_name_until_it_is_saved_and_excels_marker_is_not_listed():
    shutil.copy(ROOT / "tests/cases/tables/table.ods", "club.ods")
    Path("~$club.ods").touch()
    client = start(Path("club.ods"))
    assert client.ask("state")["file"] == "club.ods"
    assert client.ask("listing")["names"] == ["club.ods", "table.yaml"]
    assert client.ask("save")["file"] == "club.yaml" and load("club.yaml").pieces[0].name == "Café"


def test_a_draft_that_vanishes_while_the_editor_starts_is_passed_over(monkeypatch):
    start().ask("remove", id="a2")
    folder = settings_folder() / "drafts"
    listed = [folder / "gone.json", *folder.glob("*.json")]
    glob = Path.glob
    monkeypatch.setattr(Path, "glob", lambda path, pattern: listed if path == folder else glob(path, pattern))
    assert start().piece("a2") is None
