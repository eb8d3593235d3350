"""The routes that show the table, and change nothing of it."""

from contextlib import suppress

from pydantic import NonNegativeInt
from typing_extensions import TypedDict

from ....constraints.errors import BadInput
from ....constraints.model.scenario import Scenario
from ....constraints.model.setup import Setup
from ....constraints.views import REFEREE
from ....constraints.words import listed
from ....output.isometric import draw_picture
from ....output.map.table import draw_sight
from ....output.map.violation_marks import draw_marks
from ....output.map.zones import marked_ground
from ....scenarios.catalogue import load_game
from ....scenarios.scenario_file import all_scenarios
from ...request.table_request import read_board, read_measures
from ..building import BuildPage, steps_on_an_open_table, steps_on_squares
from ..edit_pieces import fields_of, place_of, place_words, places_for
from ..game_editing import size_text
from ..moving import measurements
from ..owned import key_of, recall
from ..page_state import file_state, report_of, revision_for
from ..photo_check import PhotoVerdict, check_photo
from ..player_view import WINDOW, layers_for
from ..regenerate import among
from ..requests import Taps, Typed
from ..sharing import code_path
from .context import Answer, RequestContext


def state(context: RequestContext) -> Answer:
    """Show the table. If its file has changed and nothing here is unsaved, that is the file as it is now."""
    session = context.session
    if context.seat.is_host and not session.unsaved and session.file.has_changed():
        with suppress(BadInput):  # the page is told that the file has changed, and Load gives the reason
            session.reload()
            return context.reply("The file was changed by something else, and is loaded again.")
    return context.reply()


def revision(context: RequestContext) -> Answer:
    return {"revision": revision_for(context.session, context.seat), **file_state(context.session, context.seat)}


def report(context: RequestContext) -> Answer:
    return {"rows": report_of(context.seen)}


def details(context: RequestContext, id: str) -> Answer:
    seen = context.seen
    piece = seen.piece(id)
    places = [(place, place_words(place, piece, seen.known.pieces)) for place in places_for(seen, piece)]
    size = "" if piece.form.outline or seen.known.units == "sq" else size_text(piece.form, seen.known.units, "x")
    answer = {"places": places, "place": place_of(piece), "size": size}
    if piece.at:
        answer |= measurements(piece, seen.known, seen.verdict.table, seen.placed(piece.id)[1])
    return answer


def fields(context: RequestContext, id: str | None = None) -> Answer:
    shown = ("key", "label", "value", "control", "options", "hint", "group")
    rows = []
    for field in fields_of(context.seen, id):
        rights = {"secret": not field.write, "fixed": not context.seen.is_free_to(context.seat, field.owner)}
        rows.append({key: getattr(field, key) for key in shown} | rights)
    return {"fields": rows}


def violation(context: RequestContext, index: NonNegativeInt) -> Answer:
    seen = context.seen
    if index >= len(seen.verdict.entries):
        raise BadInput("That violation is gone.")
    canvas = seen.canvas()
    draw_marks(canvas, seen.board, seen.known, {index + 1: seen.verdict.entries[index]})
    return {"marks": canvas.svg()}


def layer(context: RequestContext, name: Typed) -> Answer:
    seen = context.seen
    if name not in layers_for(seen.known):
        raise BadInput("This table has no such picture.")
    canvas, table = seen.canvas(), seen.verdict.table
    if name == "sight":  # which leaves the pieces to be dragged
        draw_sight(canvas, seen.verdict.metrics, seen.board.frames[0])
        return {"drawing": canvas.svg(), "words": "", "overTheMap": True}
    hidden = draw_picture(canvas, table, marked_ground(table).zones, WINDOW, name == "north-east", seen.known.streets)
    words = f"Pieces are moved on the map.{f' Not named from this side: {listed(hidden)}.' if hidden else ''}"
    return {"drawing": canvas.svg(), "words": words, "overTheMap": False}


class BuildPages(TypedDict):
    map: str
    steps: list[BuildPage]


def build(context: RequestContext) -> BuildPages:
    """List the steps of building the table, as far as the viewer may know it."""
    seen = context.seen
    steps = steps_on_squares if seen.known.units == "sq" else steps_on_an_open_table
    return {"map": seen.drawing[0], "steps": list(steps(seen))}


def _open_scenarios(context: RequestContext) -> dict[str, Scenario]:
    """Find the scenarios that are played off squares, that of the open table first. A link leads to no other file's."""
    session = context.session
    own = [session.setup.scenario] if session.setup else []
    own += session.own_scenarios.values() if context.seat.is_host else ()
    return {key_of(one): one for one in (*own, *all_scenarios()) if load_game(one.game).units != "sq"}


def photo_scenarios(context: RequestContext) -> list[dict[str, str]]:
    """List the scenarios by which a photo can be checked."""
    return [
        {"id": key, "name": one.name, "summary": one.summary or "", "game": load_game(one.game).name}
        for key, one in _open_scenarios(context).items()
    ]


def photo(context: RequestContext, scenario: Typed, board: Typed = "", taps: Taps = ()) -> PhotoVerdict:
    """Check a photo, by the user's lengths. The open table is only read, for its board and lengths in that scenario."""
    scenarios, setup = _open_scenarios(context), context.session.setup
    chosen = scenarios[among("scenario", scenario, list(scenarios))]
    game, same = load_game(chosen.game), setup if setup and setup.scenario == chosen else None
    size = read_board(board or None, game, chosen, None if board else same)
    measures = {**read_measures(recall(game).measures, game, chosen), **(same.measures if same else {})}
    return check_photo(Setup(game, chosen, size, (), same.units if same else game.units, measures), taps)


def links(context: RequestContext) -> Answer:
    if not (shared := context.session.links):
        raise BadInput("This editor is not shared. End it, and start it again with --share.")
    addresses = {view: shared.link_for(view) for view in (*context.seen.known.scenario.roles, REFEREE)}
    return {"links": [{"view": view, "link": link, "code": code_path(link)} for view, link in addresses.items()]}


def end_sharing(context: RequestContext) -> Answer:
    context.session.sitting.keys.clear()
    return context.reply("Sharing has ended: no link opens this table now. Share makes new ones.")
