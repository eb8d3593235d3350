from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from battlespace.generator import generate
from battlespace.generator.api import table_request
from battlespace.output.pages.events import booklet_pages
from battlespace.output.pages.pdf import pdf_of
from battlespace.scenarios.event_file import EventSchema


def blank(scenario, **options):
    return table_request(scenario, seed=0, **options).blank_setup()


def booklet(rounds, **keys):
    event = EventSchema.model_construct(tables=2, rounds=("",) * len(rounds), **keys)
    pages = PdfReader(BytesIO(pdf_of(booklet_pages(event, rounds)))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_a_scenario_that_is_played_twice_has_one_briefing_and_two_slips():
    text = booklet([[blank("recovery")], [blank("the-mule")], [blank("recovery")]])
    assert (text.count("Whoever holds more wins"), text.count("Rounds 1 and 3: Recovery")) == (1, 1)
    assert text.count("Objectives held") == 2


@pytest.mark.parametrize("campaign", [False, True])
def test_campaign_rewards_are_printed_only_if_asked_for(campaign):
    assert ("promoted" in booklet([[blank("turf-war")]], campaign=campaign)) == campaign


def test_a_briefing_says_nothing_of_one_table_but_counts_the_models():
    setup = generate("heist", seed=1, effort=0, models=5, kit="none", zones_only=True)
    briefing = booklet([[setup]]).split("Briefings")[1]
    assert "3 of 5 models" in briefing
    assert [word for word in ("north", "south", "b1", "this table", "already", "(here") if word in briefing] == []


def test_a_smaller_board_with_other_rules_has_a_briefing_of_its_own():
    text = booklet([[blank("secret-stash"), blank("secret-stash", board="30x22")]])
    assert ("place 8 ruined" in text, "place 4 ruined" in text, "on a small board" in text) == (True, True, True)


def test_terrain_rules_stand_only_in_the_briefing_of_the_round_with_that_terrain():
    harbour = blank("a-pirate-life-for-three")
    harbour = replace(harbour, pieces=(harbour.game.usual_piece("crane", harbour.lengths),))
    assert booklet([[blank("turf-war")], [harbour]]).count("Hack Crane") == 1


def slip(setup):
    return booklet([[setup]], briefings=False).split("Result slips")[1]


@pytest.mark.parametrize(
    ("scenario", "present", "absent"),
    [
        ("turf-war", ["EB of rivals taken out", "A draw"], "Objectives"),
        ("the-mule", ["The Mule was taken out", "Attacker", "Defender"], "A draw"),
        ("rgb-wtf", ["Champ", "Contender", "Underdog", "First to 5 points"], "A draw"),
    ],
)
def test_a_slip_fits_the_way_of_winning(scenario, present, absent):
    text = slip(blank(scenario))
    assert [words for words in [*present, absent] if words in text] == present


def test_a_scenario_that_says_nothing_of_its_result_gets_a_score_and_a_draw(tmp_path):
    (tmp_path / "m.yaml").write_text("id: m\nname: M\ngame: generic\nroles: [red, blue]\n")
    text = slip(blank(tmp_path / "m.yaml"))
    assert ("Score" in text, "A draw" in text) == (True, True)
