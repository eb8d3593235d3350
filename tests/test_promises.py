"""What is released keeps working. Add to these lists and to `stored/`, and never change or take away."""

import inspect
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import battlespace.generator
import battlespace.output
from battlespace.generator import check, load, save

LOOK = "view force units paper"
ARGUMENTS = {
    "generator.generate": "scenario seed board models kit use_all density effort symmetric measures choices eb source "
    "keep teams zones_only secrets units site doctrine entry impassable points",
    "generator.check": "setup tolerance partial",
    "generator.fix": "setup keep tolerance",
    "generator.load": "path scenario board units",
    "generator.save": f"setup paths {LOOK}",
    "output.render_svg": f"setup {LOOK}",
    "output.render_pdf": f"setup {LOOK}",
    "output.render_png": f"setup {LOOK}",
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_public_function_keeps_its_arguments(name):
    layer, function = name.split(".")
    package = getattr(battlespace, layer)
    assert function in package.__all__
    assert set(ARGUMENTS[name].split()) <= set(inspect.signature(getattr(package, function)).parameters)


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("stored").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_stored_table_opens_whole(path, tmp_path):
    setup = load(path)
    assert check(setup, tolerance=0).violations == ()
    save(setup, again := tmp_path / "again.yaml")
    assert YAML(typ="safe").load(again) == YAML(typ="safe").load(path)
