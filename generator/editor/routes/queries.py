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
    places = [(place, place_words(place, piece)) for place in places_for(seen, piece)]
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


def links(context: RequestContext, asked: requests.PageRequest) -> Answer:
    if not (shared := context.session.links):
        raise BadInput("This editor is not shared. End it, and start it again with --share.")
    addresses = {view: shared.link_for(view) for view in (*context.seen.known.scenario.roles, REFEREE)}
    return {"links": [{"view": view, "link": link, "code": code_path(link)} for view, link in addresses.items()]}


def end_sharing(context: RequestContext, asked: requests.PageRequest) -> Answer:
    context.session.sitting.keys.clear()
    return context.reply("Sharing has ended: no link opens this table now. Share makes new ones.")
