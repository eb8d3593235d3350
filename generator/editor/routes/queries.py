"""The routes that show the table, and change nothing of it."""

from contextlib import suppress

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from ....constraints.errors import BadInput
from ....constraints.model.scenario import Scenario
from ....constraints.model.setup import Setup
from ....constraints.views import REFEREE
from ....output.map.violation_marks import draw_marks
from ....scenarios.catalogue import load_game
from ....scenarios.scenario_file import all_scenarios
from ...request.table_request import read_board, read_measures
from .. import requests
from ..building import BuildPage, steps_on_an_open_table, steps_on_squares
from ..edit_pieces import fields_of, place_of, place_words, places_for
from ..game_editing import size_text
from ..moving import measurements
from ..owned import key_of, recall
from ..page_state import file_state, report_of, revision_for
from ..photo_check import PhotoVerdict, check_photo
from ..player_view import layers_for
from ..regenerate import among
from ..sharing import code_path
from .context import Answer, RequestContext


def state(context: RequestContext, asked: requests.PageRequest) -> Answer:
    """Show the table. If its file has changed and nothing here is unsaved, that is the file as it is now."""
    session = context.session
    if context.seat.is_host and not session.unsaved and session.file.has_changed():
        with suppress(BadInput):  # the page is told that the file has changed, and Load gives the reason
            session.reload()
            return context.reply("The file was changed by something else, and is loaded again.")
    return context.reply()


def revision(context: RequestContext, asked: requests.PageRequest) -> Answer:
    return {"revision": revision_for(context.session, context.seat), **file_state(context.session, context.seat)}


def report(context: RequestContext, asked: requests.PageRequest) -> Answer:
    return {"rows": report_of(context.seen)}


def details(context: RequestContext, asked: requests.PieceRequest) -> Answer:
    seen = context.seen
    piece = seen.piece(asked.id)
    places = [(place, place_words(place, piece, seen.known.pieces)) for place in places_for(seen, piece)]
    size = "" if piece.form.outline or seen.known.units == "sq" else size_text(piece.form, seen.known.units, "x")
    answer = {"places": places, "place": place_of(piece), "size": size}
    if piece.at:
        answer |= measurements(piece, seen.known, seen.verdict.table, seen.placed(piece.id)[1])
    return answer


def fields(context: RequestContext, asked: requests.SubjectRequest) -> Answer:
    shown = ("key", "label", "value", "control", "options", "hint", "group")
    return {
        "fields": [
            {key: getattr(field, key) for key in shown}
            | {"secret": not field.write, "fixed": not context.seen.is_free_to(context.seat, field.owner)}
            for field in fields_of(context.seen, asked.id)
        ]
    }


def violation(context: RequestContext, asked: requests.ViolationRequest) -> Answer:
    seen = context.seen
    if asked.index >= len(seen.verdict.entries):
        raise BadInput("That violation is gone.")
    canvas = seen.canvas()
    draw_marks(canvas, seen.board, seen.known, {asked.index + 1: seen.verdict.entries[asked.index]})
    return {"marks": canvas.svg()}


def layer(context: RequestContext, asked: requests.NameRequest) -> Answer:
    seen = context.seen
    if not (chosen := layers_for(seen.known).get(asked.name)):
        raise BadInput("This table has no such picture.")
    words = chosen.draw(canvas := seen.canvas(), seen)
    return {"drawing": canvas.svg(), "words": words, "overTheMap": chosen.over_the_map}


class BuildPages(TypedDict):
    map: str
    steps: list[BuildPage]


def build(context: RequestContext, asked: requests.PageRequest) -> BuildPages:
    """List the steps of building the table, as far as the viewer may know it."""
    seen = context.seen
    steps = steps_on_squares if seen.known.units == "sq" else steps_on_an_open_table
    return {"map": seen.drawing[0], "steps": TypeAdapter(list[BuildPage]).dump_python(list(steps(seen)))}


def _open_scenarios(context: RequestContext) -> dict[str, Scenario]:
    """Find the scenarios that are played off squares, that of the open table first. A link leads to no other file's."""
    session = context.session
    own = [
        *([session.setup.scenario] if session.setup else []),
        *(session.own_scenarios.values() if context.seat.is_host else ()),
    ]
    return {key_of(one): one for one in (*own, *all_scenarios()) if load_game(one.game).units != "sq"}


def photo_scenarios(context: RequestContext, asked: requests.PageRequest) -> list[dict[str, str]]:
    """List the scenarios by which a photo can be checked."""
    return [
        {"id": key, "name": one.name, "summary": one.summary or "", "game": load_game(one.game).name}
        for key, one in _open_scenarios(context).items()
    ]


def photo(context: RequestContext, asked: requests.PhotoRequest) -> PhotoVerdict:
    """Check a photo, by the user's lengths. The open table is only read, for its board and lengths in that scenario."""
    scenarios, setup = _open_scenarios(context), context.session.setup
    scenario = scenarios[among("scenario", asked.scenario, list(scenarios))]
    game, same = load_game(scenario.game), setup if setup and setup.scenario == scenario else None
    board = read_board(asked.board or None, game, scenario, None if asked.board else same)
    measures = {**read_measures(recall(game).measures, game, scenario), **(same.measures if same else {})}
    return check_photo(Setup(game, scenario, board, (), same.units if same else game.units, measures), asked.taps)


def links(context: RequestContext, asked: requests.PageRequest) -> Answer:
    if not (shared := context.session.links):
        raise BadInput("This editor is not shared. End it, and start it again with --share.")
    addresses = {view: shared.link_for(view) for view in (*context.seen.known.scenario.roles, REFEREE)}
    return {"links": [{"view": view, "link": link, "code": code_path(link)} for view, link in addresses.items()]}


def end_sharing(context: RequestContext, asked: requests.PageRequest) -> Answer:
    context.session.sitting.keys.clear()
    return context.reply("Sharing has ended: no link opens this table now. Share makes new ones.")
