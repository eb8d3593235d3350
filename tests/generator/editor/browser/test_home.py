"""From an empty start: making a table, the user's own terrain and team, recent tables, and an event."""

from threading import Event
from zipfile import ZipFile

from editor_page import readable

from battlespace.generator import load
from battlespace.generator.editor import event_job, regenerate
from battlespace.generator.event.pack import Pack

from .gestures import add, do, expect, make_bare_table, on_a_laptop, slow_answer


def choose(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def test_a_table_is_picked_from_own_terrain_and_team_and_saved(editing, tmp_path, monkeypatch):
    usual = regenerate.generate
    monkeypatch.setattr(regenerate, "generate", lambda scenario, **options: usual(scenario, **options, effort=0))
    page, _ = editing(None)
    readable(page)
    choose(page, "My terrain", "Add Building", "Add Building")
    expect(page.locator("#owned-status")).to_contain_text("Kept: 2 pieces")
    (size := page.get_by_label("Size (in)")).fill("7 x wide")
    size.press("Tab")
    expect(page.locator("#own-kit .wrong")).to_contain_text('"wide"')
    expect(page.locator("#owned-status")).to_contain_text("Not kept yet")
    readable(page)
    size.fill("7x4")
    page.get_by_label("RED (in)").fill("3.5")
    with page.expect_file_chooser() as chooser:
        choose(page, "Read a kit file")
    chooser.value.set_files({"name": "kit.csv", "mimeType": "text/csv", "buffer": b"kind,count\ncontainer,2\n"})
    expect(page.locator("#own-kit img")).to_have_count(2)
    choose(page, "Remove Building")
    expect(page.locator("#owned-status")).to_contain_text("Kept: 2 pieces")
    page.locator("#owned-undo").click()
    expect(page.locator("#own-kit img")).to_have_count(2)
    page.get_by_label("Teams", exact=True).check()
    choose(page, "Add a team")
    page.get_by_label("Name", exact=True).fill("Razor")
    readable(page)

    choose(page, "Done", "Make a table")
    page.get_by_label("Find a scenario").fill("opposite corners, won")
    expect(page.locator(".scenarios button:visible img")).to_have_count(1)
    readable(page)
    choose(page, "Turf War")
    expect(page.get_by_role("radio", name="My terrain")).to_be_checked()
    page.get_by_label("Attacker").select_option("My team")
    (models := page.get_by_role("textbox", name="Models a side")).fill("none")
    choose(page, "Make the table")
    expect(page.locator("#making-trouble")).to_contain_text("Models: expected a whole number")
    readable(page)
    models.fill("2")
    choose(page, "Make the table", "Take table 2")
    expect(page.locator("#drawing .board")).to_be_in_viewport(ratio=1)
    do(page, "save-as")
    page.get_by_label("File name").fill("friday")
    page.keyboard.press("Enter")
    expect(page.locator("#file")).to_have_text("friday.yaml · saved")
    saved = load(tmp_path / "friday.yaml")
    assert saved.measures["red"] == 3.5 and [4, 7] in [sorted(p.form.size or ()) for p in saved.pieces]
    assert [p.name for p in saved.pieces if p.side == "attacker"] == ["Razor"]
    assert sum(p.side == "defender" for p in saved.pieces) == 2


@on_a_laptop
def test_the_keyboard_starts_a_table_with_a_friend_and_the_last_one_is_carried_on(editing, tmp_path):
    page, session = editing(drafts=tmp_path / "drafts")
    add(page, "Container")
    do(page, "go-home")
    for _ in range(4):  # past the way back to the table, and two tasks
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="The Mule").press("Enter")
    make_bare_table(page)
    assert session.setup.players_place and session.setup.scenario.id == "the-mule"
    do(page, "go-home")
    page.go_back()
    expect(page.locator("#name")).to_be_visible()
    page.go_forward()
    choose(page, "table.yaml, with changes not saved")
    expect(page.locator("#name")).to_have_text("Turf War")
    assert "c2" in [piece.id for piece in session.setup.pieces]


def test_an_event_shows_its_progress_and_is_downloaded(editing, monkeypatch):
    def make_pack(event, step):  # the real one is tried without a browser
        step()
        seen.wait(60)
        return Pack({"sheets.pdf": f"{event.typed.tables} {event.rounds}".encode()}, ["Bring a tape."], 7)

    seen = Event()
    monkeypatch.setattr(event_job, "make_pack", make_pack)
    page, _ = editing(None)
    choose(page, "Run an event", "Make the pack")
    expect(page.locator("#event-trouble")).to_have_text("Add a round first.")
    choose(page, "Add a round", "Turf War", "Add a round", "The Mule")
    expect(page.locator("#rounds li")).to_have_count(2)
    page.get_by_label("Name of the event").fill("Winter Open")
    choose(page, "Tables: one fewer", "Make the pack")
    expect(page.locator("#pack")).to_contain_text("11%")  # one of two maps, six sheets and the booklet
    readable(page)
    seen.set()
    with page.expect_download() as pack:
        choose(page, "Download the pack")
    assert pack.value.suggested_filename == "Winter-Open.zip"
    assert ZipFile(pack.value.path()).read("sheets.pdf") == b"3 ('turf-war', 'the-mule')"
    expect(page.locator("#pack")).to_contain_text("Bring a tape.")


@on_a_laptop
def test_the_cards_of_the_last_round_cannot_be_picked_for_the_next(editing):
    page, _ = editing(None)
    choose(page, "Run an event", "Add a round", "Turf War")
    with slow_answer(page, "scenarios"):
        choose(page, "Add a round")
        assert page.locator("#round-screen .card").count() == 0
    choose(page, "The Mule")
    expect(page.locator("#rounds li")).to_have_count(2)
