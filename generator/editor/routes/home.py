"""The routes of the screens before a table: recent tables, new ones, what the user owns, and events."""

from contextlib import suppress
from itertools import islice
from secrets import token_hex

from typing_extensions import TypedDict

from ....constraints.errors import BadInput
from ....constraints.model.game import ASSUMED_KIT, Game
from ....constraints.model.scenario import Scenario
from ....constraints.views import PUBLIC
from ....geometry.lengths import in_unit
from ....scenarios.catalogue import built_in, load_game
from ....scenarios.formats.document import Document
from ....scenarios.formats.files import safe_name
from ....scenarios.setups.file import setup_from
from ...registry import editing_for
from .. import requests
from ..event_job import EventJob
from ..fields import LOOKS, Options
from ..game_editing import Column
from ..owned import KitRows, Owned, OwnTeam, bands_of, kit_rows, owned_file, picked_file, recall, remember, team_in
from ..previews import Picture, TerrainPicture, draw_row, draw_scenario, draw_table
from ..regenerate import ScenarioCard, among, catalogue, scenario_called, start_table
from .context import Answer, Download, RequestContext

_MOST_OFFERS, _MOST_RECENT = 12, 6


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


class Belongings(TypedDict):
    """What the user owns in a game, and what its forms offer."""

    owned: Owned
    words: list[str]
    looks: Options
    hasHeights: bool
    lengths: list[Column]
    teamColumns: list[Column]
    keptIn: str


class PickedTeam(TypedDict):
    team: OwnTeam
    notes: list[str]


class PackProgress(TypedDict):
    done: int
    steps: int
    ready: bool
    notes: list[str]


def recent(context: RequestContext, asked: requests.PageRequest) -> list[RecentTable]:
    """List the tables that were last worked on. One whose draft cannot be read is passed over."""
    found: list[RecentTable] = []
    drafts = list(islice(context.session.drafts(), _MOST_RECENT))
    with context.meanwhile():
        for draft, sitting in drafts:
            with suppress(BadInput):
                setup, path = setup_from(Document("", draft.table)), draft.file.path
                name, file, picture = setup.title or setup.scenario.name, path and path.name, draw_table(setup)
                facts = {"id": draft.id, "unsaved": draft.unsaved, "changed": sitting.written}
                found.append(RecentTable(name=name, file=file, picture=picture, **facts))
    return found


def carry_on(context: RequestContext, asked: requests.PickRequest) -> Answer:
    """Turn to a recent table, in the public view."""
    context.require_current()
    if not (found := next((pair for pair in context.session.drafts() if pair[0].id == asked.offer), None)):
        raise BadInput("That table's draft is gone. Open its file instead.")
    context.session.carry_on(*found)
    return context.reply(view=PUBLIC)


def scenarios(context: RequestContext, asked: requests.PageRequest) -> list[ScenarioCard]:
    """List the scenarios, the user's own first."""
    return catalogue(context.session.own_scenarios)


def scenario_picture(context: RequestContext, asked: requests.GameRequest) -> Picture:
    """Draw the small map of a scenario's card."""
    scenario = _scenario(context, asked)
    with context.meanwhile():
        return draw_scenario(scenario)


def start(context: RequestContext, asked: requests.StartRequest) -> Answer:
    """Start a new table in the public view. Whoever saw the last one's secrets may not be meant to see these."""
    context.require_current()
    context.session.begin(start_table(_scenario(context, asked), asked))
    return context.reply(view=PUBLIC)


def offer(context: RequestContext, asked: requests.StartRequest) -> Offer:
    """Make a table that may be picked, and show its public map."""
    scenario, key = _scenario(context, asked), token_hex(8)
    with context.meanwhile():
        picture = draw_table(setup := start_table(scenario, asked))
    context.session.offers = dict([*context.session.offers.items(), (key, setup)][-_MOST_OFFERS:])
    return {"offer": key, "picture": picture}


def pick(context: RequestContext, asked: requests.PickRequest) -> Answer:
    """Start one of the tables on offer."""
    context.require_current()
    if asked.offer not in context.session.offers:
        raise BadInput("That table is no longer on offer. Make others.")
    context.session.begin(context.session.offers[asked.offer])
    return context.reply(view=PUBLIC)


def owned(context: RequestContext, asked: requests.GameRequest) -> Belongings:
    """Tell what the user owns in a scenario's game."""
    game = _game(context, asked)
    return {
        "owned": recall(game),
        "words": game.kind_words("terrain", offered=True),
        "looks": LOOKS,
        "hasHeights": game.has_heights,
        "lengths": [
            Column(name, band.called or name, f"{in_unit(band.length, game.units, 2):g}")
            for name, band in bands_of(game).items()
        ],
        "teamColumns": list(editing_for(game).team_columns),
        "keptIn": str(owned_file()),
    }


def own(context: RequestContext, asked: requests.OwnRequest) -> Belongings:
    """Keep what the user owns."""
    remember(_game(context, asked), asked.owned)
    context.session.amend()  # so that every page learns what Add offers now
    return owned(context, asked)


def terrain_pictures(context: RequestContext, asked: requests.OwnRequest) -> list[TerrainPicture | str]:
    """Draw each row of terrain, or say what is wrong with it."""
    scenario = _scenario(context, asked)
    with context.meanwhile():
        return [draw_row(row, scenario) for row in asked.owned.kit]


def read_kit(context: RequestContext, asked: requests.FileRequest) -> KitRows:
    """Read a kit file that was picked in the browser or, with no content, the built-in kit of that name."""
    if asked.content is None:
        return kit_rows(among("kit", asked.name, [*built_in("kits"), ASSUMED_KIT]), _game(context, asked), [])
    with picked_file(asked.name, asked.content) as (path, notes):
        return kit_rows(path, _game(context, asked), notes)


def read_team(context: RequestContext, asked: requests.FileRequest) -> PickedTeam:
    """Read a team file that was picked in the browser."""
    with picked_file(asked.name, asked.content or b"") as (path, notes):
        return {"team": team_in(path, _game(context, asked)), "notes": notes}


def make_event(context: RequestContext, asked: requests.EventRequest) -> None:
    """Start on an event's pack, in place of the last. With no rounds, only stop that."""
    session = context.session
    session.stop_event()
    if rounds := [scenario_called(name, session.own_scenarios) for name in asked.rounds]:
        session.event = EventJob(asked.keys, rounds)
        session.event.start()


def event_progress(context: RequestContext, asked: requests.PageRequest) -> PackProgress | None:
    """Tell how far the pack has come, if there is one. Its failure is told once."""
    if (job := context.session.event) and isinstance(job.outcome, Exception):
        context.session.stop_event()
        raise job.outcome
    return job and {"done": job.done, "steps": job.steps, "ready": bool(job.outcome), "notes": job.notes}


def event_pack(context: RequestContext, asked: requests.PageRequest) -> Download:
    """Download the pack."""
    if not (job := context.session.event) or not isinstance(job.outcome, bytes):
        raise BadInput("There is no pack yet. Make it first.")
    return Download(f"{safe_name(job.event.typed.name)}.zip", "application/zip", job.outcome)


def _scenario(context: RequestContext, asked: requests.GameRequest) -> Scenario:
    return scenario_called(asked.scenario, context.session.own_scenarios)


def _game(context: RequestContext, asked: requests.GameRequest) -> Game:
    return load_game(_scenario(context, asked).game)
