"""Each limit lets through what is just within it, and refuses what is just beyond, by name."""

import math

import pytest
from ruamel.yaml import YAML
from scenes import ROOT, TABLES

from battlespace.constraints import limits
from battlespace.constraints.errors import BadInput
from battlespace.scenarios.formats import yaml
from battlespace.scenarios.formats.document import read_document
from battlespace.scenarios.setups.file import read_setup
from battlespace.scenarios.spreadsheet import cells

TOP = "scenario: recovery\n"
FREE = f"{TOP}pieces: []\noptions:\n  keep: "


def pieces(count, keys=lambda n: ""):
    return f"{TOP}pieces:\n" + "".join(f"- {{id: p{n}, kind: building, at: [1, 1], {keys(n)}}}\n" for n in range(count))


def outline(points):
    return [[9 * math.cos(n * math.tau / points), 9 * math.sin(n * math.tau / points)] for n in range(points)]


@pytest.fixture
def read(tmp_path):
    def reading(text, name="t.yaml"):
        (tmp_path / name).write_bytes(text.encode())
        return read_setup(tmp_path / name)

    return reading


@pytest.mark.parametrize(
    ("name", "text_of", "most", "words"),
    [
        ("t.yaml", lambda n: FREE.ljust(n, "a"), 1_000_000, "limit of 1 MB"),
        ("t.yaml", lambda n: FREE + "[" * (n - 1) + "]" * (n - 1), 40, "more than 40 deep"),
        ("t.yaml", pieces, 1000, "at most 1,000"),
        ("t.yaml", lambda n: pieces(1, lambda _: f"outline: {outline(n)}"), 200, "at most 200"),
        ("t.yaml", lambda n: pieces(1, lambda _: f"name: {'a' * n}"), 400, "400 characters"),
        ("t.yaml", lambda n: f"{pieces(1)}board: [{n}, 22]", 240, "1 to 240 in"),
        ("t.csv", lambda n: "scenario,heist\nid,kind\n" + "# a\n" * (n - 2), 2000, "2,000 filled rows"),
        ("t.csv", lambda n: "scenario,heist\nid,kind" + ",notes" * (n - 2), 100, "100 columns"),
    ],
)
def test_a_limit_at_its_boundary(read, name, text_of, most, words):
    read(text_of(most), name)
    with pytest.raises(BadInput, match=words):
        read(text_of(most + 1), name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[&a0 [1]" + "".join(f", &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(9)) + "]", "200,000 values.*aliases"),
        (f"[&a {'a' * 9999}{', *a' * 200}]", "2,000,000 characters.*aliases"),
        ("&a [*a]", "no finished value"),
        ("[" * 100_000, "40 deep"),
    ],
    ids=["values", "characters", "itself", "depth"],
)
def test_aliases_and_brackets_cannot_unfold_without_end(read, text, words):
    with pytest.raises(BadInput, match=f"t.yaml:4 .*{words}"):
        read(FREE + text)


def test_aliases_and_merges_within_the_limits_are_read(read):
    setup = read(f"{TOP}pieces:\n- &a {{id: a, kind: building, at: [1, 2]}}\n- {{<<: *a, id: b}}")
    assert [(piece.id, piece.at) for piece in setup.pieces] == [("a", (1, 2)), ("b", (1, 2))]


def test_a_file_full_of_slips_gives_the_first_dozen(read):
    with pytest.raises(BadInput) as refusal:
        read(pieces(1200, lambda n: "angel: 1"))
    *shown, rest = str(refusal.value).splitlines()
    assert (len(shown), rest) == (12, "...and many more.")
    assert all('Did you mean "angle"?' in line for line in shown)


def test_an_unknown_option_is_refused(read):
    with pytest.raises(BadInput, match=r't.yaml:4 +no option "kep". Did you mean "keep"'):
        read(FREE.replace("keep", "kep") + "[]")


def test_the_two_parsers_agree(read, monkeypatch):
    assert read(pieces(1, lambda _: "name: a:b?")).pieces[0].name == "a:b?"  # which only the slower one reads
    paths = [TABLES / "heist.yaml", ROOT / "scenarios/data/combat-zone/scenarios/heist.yaml"]
    fast = [read_document(path) for path in paths]
    monkeypatch.setattr(yaml, "YAML", lambda **_: YAML(typ="base", pure=True))
    assert [read_document(path) for path in paths] == fast


def test_a_long_file_is_not_left_to_the_slower_parser(read, monkeypatch):
    monkeypatch.setattr(yaml, "MOST_SLOW_VALUES", 50)
    assert len(read(f"{FREE}[a:b{', 1' * 20}]").options["keep"]) == 21
    with pytest.raises(BadInput, match=r"t.yaml:4 .*unexpected ':', in a file of over 50 values"):
        read(f"{FREE}[a:b{', 1' * 50}]")


def test_the_bracketed_cells_of_a_sheet_share_one_limit(read, monkeypatch):
    monkeypatch.setattr(cells, "MOST_SLOW_VALUES", 30)
    rows = "".join(f'p{n},building,"[1, 2]"\n' for n in range(11))  # three values each
    with pytest.raises(BadInput, match=r"t.csv:13 .*limit of 30 values"):
        read(f"scenario,heist\nid,kind,at\n{rows}", "t.csv")


def test_the_manual_states_each_limit():
    section = "".join(page.read_text(encoding="utf-8").partition("## Limits")[2] for page in ROOT.glob("docs/f*.md"))
    for name in filter(str.isupper, vars(limits)):
        assert f"{getattr(limits, name):,.0f} " in section, name
