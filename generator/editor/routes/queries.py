"""The routes that show the table, and change nothing of it."""

from contextlib import suppress

from ....constraints.errors import BadInput
from ....constraints.views import REFEREE
from ....output.map.violation_marks import draw_marks
from .. import requests
from ..edit_pieces import fields_of, place_of, place_words, places_for
from ..game_editing import size_text
from ..moving import measurements
from ..page_state import file_state, report_of, revision_for
from ..player_view import layers_for
from ..sharing import code_path
from .context import Answer, RequestContext


def state(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    """Show the table. If its file has changed and nothing here is unsaved, that is the file as it is now."""
    session = visit.session
    if visit.seat.is_host and not session.unsaved and session.file.has_changed():
        with suppress(BadInput):  # the page is told that the file has changed, and Load gives the reason
            session.reload()
            return visit.told("The file was changed by something else, and is loaded again.")
    return visit.told()


def revision(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    return {"revision": revision_for(visit.session, visit.seat), **file_state(visit.session, visit.seat)}


def report(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    return {"rows": report_of(visit.seen)}


def details(visit: RequestContext, asked: requests.PieceRequest) -> Answer:
    seen = visit.seen
    piece = seen.piece(asked.id)
    places = [(place, place_words(place, piece)) for place in places_for(seen, piece)]
    size = "" if piece.form.outline or seen.known.units == "sq" else size_text(piece.form, seen.known.units, "x")
    answer = {"places": places, "place": place_of(piece), "size": size}
    if piece.at:
        answer |= measurements(piece, seen.known, seen.verdict.table, seen.placed(piece.id)[1])
    return answer


def fields(visit: RequestContext, asked: requests.SubjectRequest) -> Answer:
    shown = ("key", "label", "value", "control", "options", "hint", "group")
    return {
        "fields": [
            {key: getattr(field, key) for key in shown}
            | {"secret": not field.write, "fixed": not visit.seen.is_free_to(visit.seat, field.owner)}
            for field in fields_of(visit.seen, asked.id)
        ]
    }


def violation(visit: RequestContext, asked: requests.ViolationRequest) -> Answer:
    seen = visit.seen
    if asked.index >= len(seen.verdict.violations):
        raise BadInput("That violation is gone.")
    canvas = seen.canvas()
    draw_marks(canvas, seen.board, seen.known, {asked.index + 1: seen.verdict.violations[asked.index]})
    return {"marks": canvas.svg()}


def layer(visit: RequestContext, asked: requests.NameRequest) -> Answer:
    seen = visit.seen
    if not (chosen := layers_for(seen.known).get(asked.name)):
        raise BadInput("This table has no such picture.")
    words = chosen.draw(canvas := seen.canvas(), seen)
    return {"drawing": canvas.svg(), "words": words, "overTheMap": chosen.over_the_map}


def links(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    if not (shared := visit.session.links):
        raise BadInput("This editor is not shared. End it, and start it again with --share.")
    addresses = {view: shared.link_for(view) for view in (*visit.seen.known.scenario.roles, REFEREE)}
    return {"links": [{"view": view, "link": link, "code": code_path(link)} for view, link in addresses.items()]}


def end_sharing(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    visit.session.sitting.keys.clear()
    return visit.told("Sharing has ended: no link opens this table now. Share makes new ones.")
