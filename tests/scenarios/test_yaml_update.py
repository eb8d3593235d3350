import codecs
import json
from dataclasses import replace

import pytest

from battlespace.generator import load
from battlespace.geometry.zones import Board
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.setups.file import setup_from
from battlespace.scenarios.setups.update import update_setup_file, update_setup_text

FLOW = """\
# Tuesday's table
Scenario: Turf War   # as agreed
pieces:
  # terrain
  - {id: c1, kind: container, at: [10, 6 1/2], angle: 90}  # the red one
  - {id: a1, kind: 'model', side: attacker, at: [3cm, 1.50]}
  - {id: d1, kind: model, side: defender, reserve: true}

board: 30x22
"""
BLOCK = """\
scenario: turf-war
title:
pieces:
- angle: 90
  id: c1
  kind: container
  at:
    - 10  # east
    - 6
-
  id: a1   # Jo
  kind: model
  side: attacker
  at: [1, 1]
# the end"""
ANCHORS = """\
scenario: turf-war
pieces:
  - &first {id: o1, kind: objective, at: &spot [5, 5]}  # bottom
  - {id: o2, kind: objective, at: *spot}
  - {<<: *first, id: o3}
"""


def read(text):
    return setup_from(parse_document(text, "table"))


def changed(setup, id, **keys):
    return replace(setup, pieces=tuple(replace(piece, **keys) if piece.id == id else piece for piece in setup.pieces))


def without(setup, *ids):
    return replace(setup, pieces=tuple(piece for piece in setup.pieces if piece.id not in ids))


def with_token(setup):
    token = read(ANCHORS).pieces[0]
    return replace(setup, pieces=(*setup.pieces, token))


TOKEN = "{id: o1, kind: objective, at: [5, 5], diameter: 1}"
CASES = [
    (FLOW, lambda s: changed(s, "c1", at=(11.25, 6.5)), "[10, 6 1/2]", "[11.25, 6 1/2]"),
    (FLOW, lambda s: changed(s, "a1", at=(2, 1.5)), "3cm", "5.08cm"),
    (FLOW, lambda s: changed(s, "c1", angle=0), ", angle: 90", ""),
    (FLOW, lambda s: changed(s, "a1", name="No: #1"), "1.50]}", "1.50], name: 'No: #1'}"),
    (FLOW, lambda s: changed(s, "d1", reserve=False, at=(2, 3)), "reserve: true", "at: [2, 3]"),
    (FLOW, lambda s: without(s, "c1"), FLOW.splitlines(keepends=True)[4], ""),
    (FLOW, with_token, "true}\n", f"true}}\n  - {TOKEN}\n"),
    (FLOW, lambda s: replace(s, board=Board(44, 30), title="Final"), "30x22\n", "[44, 30]\ntitle: Final\n"),
    (BLOCK, lambda s: changed(s, "c1", at=(12, 6)), "- 10 ", "- 12 "),
    (BLOCK, lambda s: changed(s, "c1", angle=0), "angle: 90\n  ", ""),
    (BLOCK, lambda s: changed(s, "a1", on_top_of=("c1",)), "[1, 1]\n", "[1, 1]\n  on_top_of: c1\n"),
    (BLOCK, lambda s: replace(s, title="Final"), "title:", "title: Final"),
    (BLOCK, lambda s: without(s, "a1"), BLOCK[BLOCK.index("-\n") : BLOCK.index("# the end")], ""),
    (BLOCK, lambda s: without(s, "a1", "c1"), BLOCK[BLOCK.index("\n- angle") : BLOCK.index("\n# the end")], " []"),
    (BLOCK, with_token, "[1, 1]\n", "[1, 1]\n- " + TOKEN + "\n"),
    (ANCHORS, lambda s: changed(s, "o2", at=(6, 5)), "*spot", "[6, 5]"),
    (ANCHORS, lambda s: changed(s, "o3", at=(6, 5)), "id: o3", "id: o3, at: [6, 5]"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "change", "old", "new"), CASES, ids=range(len(CASES)))
def test_only_what_changed_is_rewritten(text, change, old, new, newline):
    before = read(text)
    expected = text.replace(old, new).replace("\n", newline)
    result = update_setup_text(text.replace("\n", newline), before, change(before))
    if text is FLOW:
        assert result == expected
    else:  # the library evens out an odd layout, and drops an anchor that nothing uses
        assert result.replace("&spot", "").split() == expected.replace("&spot", "").split()
        assert result.count("\r\n") == (result.count("\n") if newline == "\r\n" else 0)


@pytest.mark.parametrize("change", [lambda s: changed(s, "o1", at=(7, 5), value=3), lambda s: without(s, "o1")])
def test_a_change_to_an_anchor_reaches_no_other_piece(change):
    after = change(read(ANCHORS))
    text = update_setup_text(ANCHORS, read(ANCHORS), after)
    assert read(text).pieces == after.pieces
    assert text.startswith("scenario: turf-war\npieces:\n") and "diameter" not in text


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "cp1252"), (b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"\xff\xfe", "utf-16-le")]
)
def test_a_file_keeps_its_encoding(tmp_path, mark, encoding):
    text, path = FLOW.replace("the red one", "café"), tmp_path / "table.yaml"
    path.write_bytes(mark + text.encode(encoding))
    after = changed(load(path), "c1", at=(12, 6.5))
    assert update_setup_file(path, load(path), after, path) == mark + text.replace("[10,", "[12,").encode(encoding)


def test_json_keeps_its_order_and_layout(tmp_path):
    data, path = parse_document(FLOW, "").data, tmp_path / "table.json"
    path.write_text(json.dumps(data, indent="\t"))
    after = without(changed(load(path), "c1", at=(12, 6.5), angle=0), "d1")
    data["pieces"][0] = {"id": "c1", "kind": "container", "at": [12, "6 1/2"]}
    del data["pieces"][2]
    assert update_setup_file(path, load(path), after, path).decode() == json.dumps(data, indent="\t")


def test_another_format_is_written_afresh(tmp_path):
    (path := tmp_path / "table.yaml").write_text(FLOW)
    assert json.loads(update_setup_file(path, load(path), load(path), tmp_path / "t.json"))["board"] == [30, 22]
