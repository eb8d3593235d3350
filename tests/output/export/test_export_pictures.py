"""The layers and pixels of a picture, and the ZIP of tokens."""

import io
from zipfile import ZipFile

import numpy as np
import pytest
from exporting import exported, quick, typed
from PIL import Image

from battlespace.generator import BadInput
from battlespace.output.export import formats


def picture(setup, pixels=20, **options):
    return np.asarray(Image.open(io.BytesIO(exported(setup, "image", pixels=pixels, **options))).convert("RGB"), int)


@pytest.mark.parametrize(("scenario", "usual"), [("recovery", "zones")])
def test_each_layer_adds_to_the_bare_picture(scenario, usual):
    setup, look = quick(scenario), {"floor": 0, "pixels": 12}
    pictures = {exported(setup, "image", layers=[one], **look) for one in ("none", "zones", "tokens", "labels", "grid")}
    assert len(pictures) == 5
    assert exported(setup, "image", **look) == exported(setup, "image", layers=usual, **look)


def test_an_objective_is_painted_in_only_with_tokens(tmp_path):
    setup = typed(tmp_path, "{id: o1, kind: objective, at: [15, 11]}")
    bare, usual, full = (picture(setup, layers=one)[210:230, 290:310] for one in ("none", "zones", "tokens"))
    assert (bare != usual).any()  # where it starts
    assert np.abs(usual - bare)[7:13, 7:13].max() < 30 < np.abs(full - bare)[7:13, 7:13].max()


@pytest.mark.parametrize("pixels", [10, 70])
def test_a_picture_drawn_in_strips_is_the_picture_drawn_whole(pixels, monkeypatch):
    whole = picture(quick("service-denial"), pixels)
    monkeypatch.setattr(formats, "_STRIP_PIXELS", 3 * 16 * pixels**2)
    strips = picture(quick("service-denial"), pixels)
    assert whole.shape == strips.shape == (16 * pixels, 16 * pixels, 3)
    assert np.abs(whole - strips).mean(axis=(1, 2)).max() < 2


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
