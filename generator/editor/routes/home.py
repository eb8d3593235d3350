"""The routes of the screens before a table: recent tables, new ones, what the user owns, and events."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from secrets import token_hex

from pydantic import Base64Bytes
from typing_extensions import TypedDict

from ....constraints.errors import BadInput
from ....constraints.model.game import ASSUMED_KIT, Game
from ....constraints.model.scenario import Scenario
from ....constraints.model.setup import Setup
from ....constraints.views import PUBLIC
from ....geometry.lengths import in_unit
from ....geometry.zones import Board
from ....output.drawing.canvas import Canvas
from ....output.map.pieces import draw_terrain, drawn_pieces
from ....output.pages.layout import Box, frame_in
from ....scenarios.catalogue import built_in, load_game
from ....scenarios.formats.document import Document
from ....scenarios.formats.files import safe_name
from ....scenarios.kit_file import NO_KIT
from ....scenarios.scenario_file import all_scenarios, built_in_scenario
from ....scenarios.setups.file import setup_from
from ...api import generate
from ...registry import plugin_for
from ..event_job import EventJob
from ..game_editing import Row, size_text
from ..owned import Belongings, KitRows, Owned, OwnTeam, belongings, kit_rows, picked_file, piece_in, remember, team_in
from ..player_view import PlayerView
from ..regenerate import ScenarioCard, among, card_of, start_table
from ..requests import EventKeys, FileName, StartRequest, Typed
from .context import Answer, Download, RequestContext

_MOST_OFFERS, _MOST_RECENT = 12, 6
_LEAST_SPAN = 3.5  # inches in a picture of terrain, so that a crate looks smaller than a house


class Picture(TypedDict):
    """A drawing, and the left, top, right and bottom of the part to show."""

    svg: str
    bounds: list[float]


class TerrainPicture(TypedDict):
    """A piece's picture and look, with its size and height whether they were typed or assumed."""

    picture: Picture
    look: str
    size: str
    height: str


class RecentTable(TypedDict):
    id: str
    name: str
    file: str | None
    unsaved: bool
    changed: float  # seconds since 1970
    picture: Picture


class Offer(TypedDict):
    offer: str
    picture: Picture


class PickedTeam(TypedDict):
    team: OwnTeam
    notes: list[str]


class PackProgress(TypedDict):
    done: int
    steps: int
    ready: bool
    notes: list[str]


def recent(context: RequestContext) -> list[RecentTable]:
    """List the tables that were last worked on. One whose draft cannot be read is passed over."""
    found: list[RecentTable] = []
    drafts = list(islice(context.session.drafts(), _MOST_RECENT))
    with context.meanwhile():
        for draft, sitting in drafts:
            with suppress(BadInput):
                setup, path = setup_from(Document("", draft.table)), draft.file.path
                name, file, picture = setup.title or setup.scenario.name, path and path.name, _draw_table(setup)
                facts = {"id": draft.id, "unsaved": draft.unsaved, "changed": sitting.written}
                found.append(RecentTable(name=name, file=file, picture=picture, **facts))
    return found


def carry_on(context: RequestContext, offer: Typed) -> Answer:
    """Turn to a recent table, in the public view."""
    context.require_current()
    if not (found := next((pair for pair in context.session.drafts() if pair[0].id == offer), None)):
        raise BadInput("That table's draft is gone. Open its file instead.")
    context.session.carry_on(*found)
    return context.reply(view=PUBLIC)


def scenarios(context: RequestContext) -> list[ScenarioCard]:
    """List the scenarios, the user's own first."""
    return [card_of(one) for one in (*context.session.own_scenarios.values(), *all_scenarios())]


def scenario_picture(context: RequestContext, scenario: Typed) -> Picture:
    """Draw a scenario's zones, tokens and models, with only the terrain that it demands. That needs no search."""
    chosen = _scenario(context, scenario)
    bare = {"kit": NO_KIT} if "kit" in plugin_for(load_game(chosen.game)).options.model_fields else {}
    with context.meanwhile():
        return _draw_table(generate(chosen, seed=1, effort=0, **bare))


def start(context: RequestContext, asked: StartRequest) -> Answer:
    """Start a new table in the public view. Whoever saw the last one's secrets may not be meant to see these."""
    context.require_current()
    context.session.begin(start_table(_scenario(context, asked.scenario), asked))
    return context.reply(view=PUBLIC)


def offer(context: RequestContext, asked: StartRequest) -> Offer:
    """Make a table that may be picked, and show its public map."""
    scenario, key = _scenario(context, asked.scenario), token_hex(8)
    with context.meanwhile():
        picture = _draw_table(setup := start_table(scenario, asked))
    context.session.offers = dict([*context.session.offers.items(), (key, setup)][-_MOST_OFFERS:])
    return {"offer": key, "picture": picture}


def pick(context: RequestContext, offer: Typed) -> Answer:
    """Start one of the tables on offer."""
    context.require_current()
    if offer not in context.session.offers:
        raise BadInput("That table is no longer on offer. Make others.")
    context.session.begin(context.session.offers[offer])
    return context.reply(view=PUBLIC)


def owned(context: RequestContext, scenario: Typed) -> Belongings:
    """Tell what the user owns in a scenario's game."""
    return belongings(_game(context, scenario))


def own(context: RequestContext, scenario: Typed, owned: Owned) -> None:
    """Keep what the user owns."""
    remember(_game(context, scenario), owned)
    context.session.amend()  # so that every page learns what Add offers now


def terrain_pictures(context: RequestContext, scenario: Typed, owned: Owned) -> list[TerrainPicture | str]:
    """Draw each row of terrain, or say what is wrong with it."""
    chosen = _scenario(context, scenario)
    with context.meanwhile():
        return [_draw_row(row, chosen) for row in owned.kit]


def read_kit(context: RequestContext, scenario: Typed, name: FileName, content: Base64Bytes | None = None) -> KitRows:
    """Read a kit file that was picked in the browser or, with no content, the built-in kit of that name."""
    if content is None:
        return kit_rows(among("kit", name, [*built_in("kits"), ASSUMED_KIT]), _game(context, scenario), [])
    with picked_file(name, content) as (path, notes):
        return kit_rows(path, _game(context, scenario), notes)


def read_team(context: RequestContext, scenario: Typed, name: FileName, content: Base64Bytes) -> PickedTeam:
    """Read a team file that was picked in the browser."""
    with picked_file(name, content) as (path, notes):
        return {"team": team_in(path, _game(context, scenario)), "notes": notes}


def make_event(context: RequestContext, rounds: tuple[Typed, ...] = (), keys: EventKeys | None = None) -> None:
    """Start on an event's pack, in place of the last. With no rounds, only stop that."""
    context.session.stop_event()
    if rounds:
        context.session.event = EventJob(keys or {}, [_scenario(context, name) for name in rounds])
        context.session.event.start()


def event_progress(context: RequestContext) -> PackProgress | None:
    """Tell how far the pack has come, if there is one. Its failure is told once."""
    if (job := context.session.event) and isinstance(job.outcome, Exception):
        context.session.stop_event()
        raise job.outcome
    return job and {"done": job.done, "steps": job.steps, "ready": bool(job.outcome), "notes": job.notes}


def event_pack(context: RequestContext) -> Download:
    """Download the pack."""
    if not (job := context.session.event) or not isinstance(job.outcome, bytes):
        raise BadInput("There is no pack yet. Make it first.")
    return Download(f"{safe_name(job.event.typed.name)}.zip", "application/zip", job.outcome)


def _scenario(context: RequestContext, name: str) -> Scenario:
    return context.session.own_scenarios.get(name) or built_in_scenario(among("scenario", name, built_in("scenarios")))


def _game(context: RequestContext, scenario: Typed) -> Game:
    return load_game(_scenario(context, scenario).game)


def _draw_table(setup: Setup) -> Picture:
    """Draw a table's public map: its board, or its first floor."""
    svg, board = PlayerView(setup, PUBLIC).drawing
    return {"svg": svg, "bounds": list(board.frames[0].box.outline.bounds)}


def _draw_row(row: Row, scenario: Scenario) -> TerrainPicture | str:
    """Draw a row of the user's terrain as a mat has it, or say what is wrong with the row."""
    game = load_game(scenario.game)
    try:
        piece = game.with_look(piece_in(row | {"count": "1"}, game))
    except BadInput as error:
        return error.reason
    span = max(1.3 * piece.form.extent.max(), _LEAST_SPAN)
    east, north = (span / 2 - piece.form.middle).tolist()
    setup = Setup(game, scenario, Board(span, span), (replace(piece, id="shown", at=(east, north)),))
    frame, canvas = frame_in(Box(0, 0, 60, 60), setup.board), Canvas(60, 60, piece.kind, clear=True)
    draw_terrain(canvas, drawn_pieces(setup.table(), frame, rich=True))
    return {
        "picture": {"svg": canvas.svg(), "bounds": list(frame.box.outline.bounds)},
        "look": game.look_of(piece),
        "size": size_text(piece.form, game.units, "x"),
        "height": f"{in_unit(piece.height, game.units, 2):g}",
    }
