import errno
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from pdf_reading import page_texts

from battlespace.generator import BadInput, check, load
from battlespace.generator.event import pack
from battlespace.generator.event.pack import write_pack
from battlespace.generator.event.plan import roll_rounds
from battlespace.scenarios.event_file import read_event

EVENT = (
    "name: Open <1> & #2\ntables: {}\nrounds: [turf-war, recovery]\nmaps: per-table\nseed: 7\neffort: 0\nmodels: 3\n"
)


def packed(folder, text):
    (folder / "event.yaml").write_text(text.replace("Open <1> & #2", '"=Café <1> & #2"'), encoding="utf-8")
    event, steps = read_event(folder / "event.yaml"), []
    files = pack.make_pack(event, lambda: steps.append(1)).files
    assert len(steps) == pack.steps_in(event)
    write_pack(files, folder / "pack")
    return folder / "pack"


@pytest.fixture(scope="module")
def two_tables(tmp_path_factory):
    return packed(tmp_path_factory.mktemp("event"), EVENT.format(2) + "briefings: false\n")


def terrain(path):
    return Counter((piece.kind, piece.form) for piece in load(path).pieces if piece.is_a("terrain"))


def test_the_pack_has_two_pdfs_a_legal_file_for_each_map_and_the_lists(two_tables):
    maps = [f"round-{number}-table-0{table}.yaml" for number in (1, 2) for table in (1, 2)]
    assert sorted(path.name for path in two_tables.iterdir()) == [
        "booklet.pdf",
        "packing-list.txt",
        *maps,
        "sheets.pdf",
        "summary.txt",
    ]
    assert all(check(two_tables / name, tolerance=0).violations == () for name in maps)
    assert len({load(two_tables / name).seed for name in maps}) == 4


def test_the_sheets_are_in_round_and_table_order_under_the_name_as_typed(two_tables):
    pages = page_texts(two_tables / "sheets.pdf")
    for page, (number, table) in zip(pages, [(1, 1), (1, 2), (2, 1), (2, 2)], strict=True):
        assert f"=Café <1> & #2 · Round {number} · Table {table}" in page
        assert "Left on the shelf" not in page


def test_without_briefings_the_booklet_has_the_cover_and_the_slips(two_tables):
    cover, slips = page_texts(two_tables / "booklet.pdf")
    assert all(words in cover for words in ("=Café <1> & #2", "2 rounds · 2 tables", "Turf War", "Recovery"))
    assert "Round 2: Recovery" in slips


@pytest.mark.parametrize("table", ["01", "02"])
def test_a_table_keeps_its_terrain_and_the_packing_list_counts_it(two_tables, table):
    first, second = (terrain(two_tables / f"round-{number}-table-{table}.yaml") for number in (1, 2))
    assert not first - second
    assert {kind for kind, _ in second - first} <= {"container"}  # Recovery's cargo, if the box had none
    listing = (two_tables / "packing-list.txt").read_text(encoding="utf-8").split(f"Table {int(table)}\n")[1]
    counts = [int(line.split()[-1]) for line in listing.split("\n\n")[0].splitlines()[1:]]
    assert sum(counts) == second.total() + 5 + 1  # the objectives, and the board


def test_another_number_of_tables_changes_no_map_and_no_sheet(two_tables, tmp_path):
    fewer = packed(tmp_path, EVENT.format(1) + "briefings: false\n")
    for name in ("round-1-table-01.yaml", "round-2-table-01.yaml"):
        assert (fewer / name).read_bytes() == (two_tables / name).read_bytes()
    assert page_texts(fewer / "sheets.pdf")[1] == page_texts(two_tables / "sheets.pdf")[2]


def test_a_reprint_is_the_same_sheet(two_tables, run):
    assert run("render -o again.pdf", two_tables / "round-2-table-01.yaml").code == 0
    assert page_texts(Path("again.pdf"))[0] == page_texts(two_tables / "sheets.pdf")[2]


def test_one_map_a_round_is_the_default_and_other_files_are_spared(run):
    Path("open.yaml").write_text("tables: 2\nrounds: the-mule\nkit: none\neffort: 0\n")
    Path("pack").mkdir()
    Path("pack/mine.txt").write_text("mine")
    Path("pack/summary.txt").write_text("my own notes")
    result = run("event open.yaml -o pack")
    assert (result.code, Path("pack/mine.txt").read_text()) == (0, "mine")
    assert "Add the line" in result.out
    assert [path.read_text() for path in Path("pack").glob("*.bak")] == ["my own notes"]
    assert [path.name for path in Path("pack").glob("*.yaml")] == ["round-1.yaml"]
    assert load("pack/round-1.yaml").secrets == {}
    assert ["Round 1 · Table 2" in page for page in page_texts(Path("pack/sheets.pdf"))] == [False, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "tables: 2\nrounds:\n  - heist\n  - recovry\n",
            'open.yaml:4  no scenario "recovry". Did you mean "recovery"?',
        ),
        ("tables: 0\nrounds: [heist]\n", "open.yaml:1  tables"),
        ("tables: 2\nrounds: [heist]\nmaps: per-tabel\n", 'Did you mean "per-table"?'),
        ("tables: 2\nrounds: [heist]\nkit: shelf.yaml\n", "open.yaml:3  shelf.yaml"),
        ("rounds: [heist]\n", 'the key "tables" is missing'),
    ],
)
def test_a_bad_event_file_is_refused_with_its_line(run, text, message):
    Path("open.yaml").write_text(text)
    result = run("event open.yaml -o pack")
    assert (result.code, message in result.err, Path("pack").exists()) == (2, True, False), result.err


def test_a_round_that_cannot_be_made_is_named_and_nothing_is_written(run):
    Path("open.yaml").write_text("tables: 1\nrounds: [turf-war, frame-up]\nmodels: 1\nkit: none\neffort: 0\n")
    result = run("event open.yaml -o pack")
    assert (result.code, "Round 2" in result.err, Path("pack").exists()) == (3, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal for a group of processes")
def test_an_interrupted_event_leaves_nothing_behind(tmp_path):
    (tmp_path / "open.yaml").write_text("tables: 100\nrounds: [turf-war]\nmaps: per-table\n")
    command = [sys.executable, "-m", "battlespace.generator.cli", "event", "open.yaml", "-o", "pack"]
    # A shell's background job ignores Ctrl-C, and would pass that on.
    as_on_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **as_on_a_terminal) as process:
        assert "Making the pack" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode != 0
    assert [path.name for path in tmp_path.iterdir()] == ["open.yaml"]


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(pack, "workers", lambda *_: pytest.fail("work was begun"))


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("open.yaml", "open.yaml  is a file."),
        ("none/pack", "there is no folder none."),
        ("x" * 300, "cannot be written"),
        ("taken", "sheets.pdf  is a folder"),
    ],
)
def test_a_folder_that_cannot_be_written_is_refused_before_any_work(run, no_work, folder, message):
    Path("open.yaml").write_text("tables: 1\nrounds: [turf-war]\n")
    Path("taken/sheets.pdf").mkdir(parents=True)
    result = run("event open.yaml -o", folder)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_pack_never_replaces_its_own_event_file(run, no_work):
    Path("round-1.yaml").write_text("tables: 1\nrounds: [turf-war]\n")
    assert "round-1.yaml  would be overwritten" in run("event round-1.yaml -o .").err


def test_a_full_disk_leaves_no_folder_and_names_no_temporary_one(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left") as refusal:
        write_pack({"sheets.pdf": b"%PDF"}, tmp_path / "pack")
    assert str(refusal.value).startswith(str(tmp_path / "pack" / "sheets.pdf"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("eb", "missions"), [(100, 11), (200, 12)])  # Secret Stash needs 200 EB
def test_random_rounds_repeat_no_scenario_until_all_have_come_up(tmp_path, eb, missions):
    (tmp_path / "open.yaml").write_text(f"tables: 1\neb: {eb}\nrounds: [random, heist{', random' * 18}]\n")
    event = read_event(tmp_path / "open.yaml")
    for seed in range(3):
        rounds = roll_rounds(event, seed, lambda mission: True)
        assert rounds[1] == "heist"
        assert len(set(rounds[:missions])) == missions
        assert len(set(rounds[missions:])) == 20 - missions
