"""A sheet works numbers out only from team sizes that somebody gave."""

from dataclasses import replace

from made import made
from svg_reading import Page, printed

from battlespace.generator import generate
from battlespace.output.pages.sheet import sheet_pages


def prose(setup):
    first, *rest = sheet_pages(setup)
    return " ".join(" ".join([Page(first).prose, *printed(rest)]).split())


def test_with_no_sizes_given_shares_are_in_words():
    words = prose(made("heist", effort=0))
    assert "has lost half (rounded up) of their models" in words and "6 models a side" in words
    assert "Of the defender models, half (rounded down) must" in words and " of 6 " not in words


def test_a_size_that_is_given_is_worked_out_though_it_is_the_usual_one():
    words = prose(made("heist", effort=0, models=6))
    assert "has lost 3 of 6 models" in words and "models a side" not in words


def test_the_mule_is_one_of_some_ids_only_in_a_team_that_is_known():
    assert "in secret: any defender character." in prose(made("the-mule", effort=0, secrets="blank"))
    assert "in secret: one of d1" in prose(made("the-mule", effort=0, secrets="blank", models=6))


def test_a_team_that_was_changed_by_hand_is_known():
    setup = made("heist", effort=0)
    fewer = replace(setup, pieces=tuple(piece for piece in setup.pieces if piece.id != "a6"))
    assert "has lost 3 of 5 models" in prose(fewer)


def test_the_next_table_knows_the_sizes_only_if_the_last_one_did():
    for options, known in (({}, False), ({"models": 6}, True)):
        again = generate("turf-war", seed=1, effort=0, source=made("the-mule", effort=0, secrets="blank", **options))
        assert ("lost 4 of 6 models" in prose(again)) == known
