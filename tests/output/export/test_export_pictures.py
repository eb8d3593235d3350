"""The layers and pixels of a picture, and the ZIP of tokens."""

import io
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import shapely
from exporting import exported, quick, scene_of, typed
from PIL import Image

from battlespace.generator import BadInput
from battlespace.output.drawing.artwork import Brush, read_artwork
from battlespace.output.export import formats
from battlespace.output.games.cqb import decor
from battlespace.output.games.cqb.decor import find_drawing


def picture(setup, pixels=20, **options):
    return np.asarray(Image.open(io.BytesIO(exported(setup, "image", pixels=pixels, **options))).convert("RGB"), int)


@pytest.mark.parametrize(
    ("scenario", "usual"), [("recovery", "zones"), ("cqb-raid", "zones,grid"), ("service-denial", "zones,grid")]
)
def test_each_layer_adds_to_the_bare_picture(scenario, usual):
    scene = scene_of(quick(scenario))
    ground = next(floor for floor in scene.floors if floor.number == 0)
    bare, *others = (len(ground.paint([one]).marks) for one in ("none", "zones", "tokens", "labels", "grid"))
    assert min(others) > bare and ",".join(scene.layers) == usual


def test_an_objective_is_painted_in_only_with_tokens(tmp_path):
    setup = typed(tmp_path, "{id: o1, kind: objective, at: [15, 11]}")
    bare, usual, full = (picture(setup, layers=one)[210:230, 290:310] for one in ("none", "zones", "tokens"))
    assert (bare != usual).any()  # where it starts
    assert np.abs(usual - bare)[7:13, 7:13].max() < 30 < np.abs(full - bare)[7:13, 7:13].max()


def test_a_picture_drawn_in_strips_is_the_picture_drawn_whole(tmp_path, monkeypatch):
    setup = typed(
        tmp_path, "{id: b1, kind: building, at: [4, 4], angle: 20}", head="scenario: quarter-mile\nboard: [9, 8]"
    )
    whole = picture(setup, 70)
    monkeypatch.setattr(formats, "_STRIP_PIXELS", 3 * 9 * 70**2)
    strips = picture(setup, 70)
    assert whole.shape == strips.shape == (560, 630, 3)
    assert np.abs(whole - strips).mean() < 0.3


def test_the_limit_is_on_pixels(tmp_path):
    with pytest.raises(BadInput, match="30 by 22 squares is too large: the limit is 625 squares at 400 pixels"):
        exported(typed(tmp_path, "{id: o1, kind: objective, at: [5, 5]}"), "image", pixels=400)


def test_tokens_are_round_with_one_back_for_those_that_lie_face_down():
    archive = ZipFile(io.BytesIO(exported(quick("whats-in-the-box"), "tokens")))
    faces = [f"0{number}-objective-{value}.png" for number, value in enumerate((2, 4, 6, 8, 10), 1)]
    assert sorted(archive.namelist()) == [*faces, "back-objective.png"]
    token = Image.open(archive.open(faces[0]))
    assert token.size == (256, 256) and [token.getpixel(at)[3] for at in ((30, 30), (45, 45))] == [0, 255]


def test_open_tokens_have_no_back_and_figures_come_if_asked(tmp_path):
    pieces = "{id: o1, kind: objective, at: [15, 11]}", "{id: a1, kind: model, side: attacker, at: [6, 2]}"
    setup = typed(tmp_path, *pieces)
    without, full = (ZipFile(io.BytesIO(exported(setup, "tokens", figures=f))).namelist() for f in (False, True))
    assert without and not any("back" in name for name in full)
    assert [name[3:] for name in full if name not in without] == ["attacker-a1.png"]


def test_every_built_in_room_and_piece_of_cover_has_its_own_drawing():
    raids = [quick("cqb-raid", site=name) for name in ("row-house", "chapel", "clinic", "archive", "warehouse")]
    assert all(find_drawing("rooms", room.title, *room.tags) for raid in raids for room in raid.site.rooms)
    assert all(find_drawing("cover", name) for name in raids[0].scenario.cover)


def test_every_drawing_of_a_raid_paints_something():
    book = Path(decor.__file__).with_name("artwork.toml")
    for name in read_artwork(book).keys() - read_artwork().keys():
        assert any(not shape.is_empty for shape, _ in Brush(9, True, book=book).paint(name, shapely.box(0, 0, 45, 36)))


def roles_painted(setup):
    return [getattr(mark, "role", None) for floor in scene_of(setup).floors for mark in floor.paint(["zones"]).marks]


def test_a_mat_has_no_range_bands_and_no_zone_that_hangs_on_other_models():
    roles = roles_painted(quick("cheap-to-shoot-firefight"))
    assert roles.count("zone") == 1 and "band" not in roles  # the Desperado deploys near a rival


def test_a_raids_mat_marks_where_its_objective_starts_but_no_marker():
    assert roles_painted(quick("cqb-raid")).count("start") == 2  # the two strokes of one diamond
