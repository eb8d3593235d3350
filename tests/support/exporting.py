"""Tables to export, and ways to read what comes out."""

from functools import cache
from pathlib import Path

from battlespace.generator import generate, load
from battlespace.generator.api import export_files
from battlespace.output.registry import drawing_of


def typed(folder, *pieces, head="scenario: quarter-mile\nboard: [30, 22]"):
    (folder / "typed.yaml").write_text(f"{head}\npieces:\n" + "".join(f"  - {piece}\n" for piece in pieces))
    return load(folder / "typed.yaml")


def scene_of(setup, view="public", figures=False):
    return drawing_of(setup.game).scene(setup, view, figures)


def exported(setup, to, **options):
    """The content of the one file, legal or not."""
    usual = {"view": "public", "floor": None, "paper": "a4", "figures": False, "layers": None, "pixels": 100}
    [content] = export_files(setup, to, Path("out"), force=True, **usual | options).values()
    return content


@cache
def quick(scenario, **options):
    return generate(scenario, seed=1, effort=0, **options)
