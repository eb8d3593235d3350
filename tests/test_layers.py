import ast
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import networkx as nx
import pytest
from scenes import TABLES

ROOT = Path(__file__).parent.parent
TURF_WAR, STORED = TABLES / "turf-war.yaml", ROOT / "tests" / "stored"
LAYERS = ["generator", "output", "scenarios", "constraints", "geometry"]
ONLY_IN = {"ortools": "generator", "typer": "generator", "svgwrite": "output", "typst": "output", "ruamel": "scenarios"}
ONLY_IN |= {"waitress": "generator", "flask": "generator", "fontTools": "output", "chardet": "scenarios"}
SOURCES = [path for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))]


@cache
def nodes_of(source):
    """The imports and constants of some source."""
    return [
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom | ast.Constant)
    ]


def imported(source, package):
    """The dotted names that the source imports, with relative ones spelt out."""
    for node in nodes_of(source):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            yield from ([*start, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names)


def wrong_imports(source, package):
    layer = package[1]
    return [
        ".".join(name)
        for name in imported(source, package)
        if (name[0] == "battlespace" and LAYERS.index(name[1]) < LAYERS.index(layer))
        or ONLY_IN.get(name[0], layer) != layer
    ]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_only_downwards(layer):
    paths = [path for path in SOURCES if path.is_relative_to(ROOT / layer)]
    assert paths
    for path in paths:
        package = ["battlespace", *path.relative_to(ROOT).parent.parts]
        assert wrong_imports(path.read_text(encoding="utf-8"), package) == [], path


def test_an_upward_import_is_noticed():
    source = "from ...output import map\nfrom ...geometry import zones\nimport ortools.sat"
    assert wrong_imports(source, ["battlespace", "constraints", "rules"]) == [
        "battlespace.output.map",
        "ortools.sat",
    ]


def module_of(path):
    return ".".join(["battlespace", *path.relative_to(ROOT).with_suffix("").parts]).removesuffix(".__init__")


@pytest.fixture(scope="module")
def imports():
    """Which modules each one loads, at its top or in a function. Annotations load nothing."""
    graph, modules = nx.DiGraph(), set(map(module_of, SOURCES))
    for path in SOURCES:
        source = re.sub(r"if TYPE_CHECKING:\n(    .*\n)+", "", path.read_text(encoding="utf-8"))
        for name in imported(source, ["battlespace", *path.relative_to(ROOT).parent.parts]):
            if name[0] == "battlespace":
                graph.add_edge(module_of(path), whole if (whole := ".".join(name)) in modules else ".".join(name[:-1]))
    return graph


def test_no_modules_import_each_other_in_a_ring(imports):
    assert imports.has_edge("battlespace.generator.api", "battlespace.generator.registry")
    assert [ring for ring in nx.strongly_connected_components(imports) if len(ring) > 1] == []


def test_shared_code_reaches_a_game_only_through_a_registry_or_the_command_line(imports):
    importers = {source for source, target in imports.edges if ".games." in target and ".games." not in source}
    assert {name for name in importers if ".cli." not in name} == {f"battlespace.{n}.registry" for n in LAYERS[:4]}


def test_no_module_is_imported_by_its_name_in_a_string():
    by_name = re.compile("import_module|__import__|sys[.]modules")
    assert [path for path in SOURCES if by_name.search(path.read_text(encoding="utf-8"))] == []


def test_no_code_names_a_scenario():
    ids = [path.stem for path in ROOT.glob("scenarios/data/*/scenarios/*.yaml")]
    for path in SOURCES:
        constants = {n.value for n in nodes_of(path.read_text(encoding="utf-8")) if isinstance(n, ast.Constant)}
        assert not constants.intersection(ids), path


@pytest.mark.parametrize(
    ("command", "table", "unused"),
    [
        (["check"], TURF_WAR, "ortools svgwrite typst networkx numpy.random battlespace.generator.search"),
        (["check"], STORED / "cqb-raid.yaml", "ortools networkx"),
        (["check"], STORED / "service-denial.yaml", "ortools networkx"),
        (["next"], TURF_WAR, "ortools svgwrite battlespace.scenarios.game_file"),
        (["next"], STORED / "cqb-raid.yaml", "ortools networkx"),
        (["render", "-o", "table.svg"], TURF_WAR, "ortools pypdf networkx"),
    ],
)
def test_a_command_loads_only_what_it_uses(command, table, unused, tmp_path):
    program = (
        "import sys; from battlespace.generator.cli import main\ntry: main(sys.argv[1:])\nfinally: print(*sys.modules)"
    )
    words = [sys.executable, "-c", program, *command, table]
    done = subprocess.run(words, capture_output=True, text=True, check=True, cwd=tmp_path)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "shapely" in loaded and loaded.isdisjoint(unused.split())


def test_no_source_leaves_a_files_encoding_or_line_ends_to_the_computer():
    bare = re.compile(r"\.read_text\(\)|\.write_text\(|(?<![\w.])open\(|\.open\((\"[rwax]\")?\)")
    texts = {path: path.read_text("utf-8").replace("def open(", "") for path in SOURCES}
    assert [path for path, text in texts.items() if bare.search(text)] == []
