"""The routes that make a new table, and keep the list of what the user owns."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from secrets import token_hex

from ....constraints.errors import BadInput
from ....constraints.model.game import ASSUMED_KIT, Game
from ....constraints.model.scenario import Scenario
from ....constraints.views import PUBLIC
from ....scenarios.catalogue import built_in, load_game
from ....scenarios.formats.encoding import notes_to
from ...registry import editing_for
from .. import requests
from ..own_scenarios import key_of
from ..owned import kit_columns, kit_form, length_columns, owned_file, picked_file, recall, remember, team_in
from ..player_view import PlayerView
from ..regenerate import among, catalogue, scenario_called, start_table
from .visit import Answer, Visit

_MOST_OFFERS = 12


def scenarios(visit: Visit, asked: requests.PageRequest) -> Answer:
    setup = visit.session.setup
    return {"scenarios": catalogue(visit.session.own_scenarios), "current": setup and key_of(setup.scenario)}


def start(visit: Visit, asked: requests.StartRequest) -> Answer:
    """Start a new table in the public view. Whoever saw the last one's secrets may not be meant to see these."""
    visit.require_current()
    visit.session.begin(start_table(_scenario(visit, asked), asked))
    return visit.told(view=PUBLIC)


def offer(visit: Visit, asked: requests.StartRequest) -> Answer:
    """Make a table that may be picked, and show its public map."""
    setup, key = start_table(_scenario(visit, asked), asked), token_hex(8)
    visit.session.offers = dict([*visit.session.offers.items(), (key, setup)][-_MOST_OFFERS:])
    return {"offer": key, "map": PlayerView(setup, PUBLIC).drawing[0]}


def pick(visit: Visit, asked: requests.PickRequest) -> Answer:
    visit.require_current()
    if asked.offer not in visit.session.offers:
        raise BadInput("That table is no longer on offer. Generate again.")
    visit.session.begin(visit.session.offers[asked.offer])
    return visit.told(view=PUBLIC)


def owned(visit: Visit, asked: requests.GameRequest) -> Answer:
    game = _game(visit, asked)
    columns = {"kit": kit_columns(game), "measures": length_columns(game), "team": editing_for(game).team_columns}
    return {
        "owned": recall(game).model_dump(),
        "columns": {name: [asdict(column) for column in listed] for name, listed in columns.items()},
        "keptIn": str(owned_file()),
    }


def own(visit: Visit, asked: requests.OwnRequest) -> Answer:
    remember(_game(visit, asked), asked.owned)
    return owned(visit, asked)


def read_kit(visit: Visit, asked: requests.FileRequest) -> Answer:
    """Read a kit file that was picked in the browser or, with no content, the built-in kit of that name."""
    if asked.content is None:
        return kit_form(among("kit", asked.name, [*built_in("kits"), ASSUMED_KIT]), _game(visit, asked))
    return _read(visit, asked, kit_form)


def read_team(visit: Visit, asked: requests.FileRequest) -> Answer:
    return _read(visit, asked, lambda path, game: {"team": team_in(path, game).model_dump()})


def _read(visit: Visit, asked: requests.FileRequest, reader: Callable[[Path, Game], Answer]) -> Answer:
    """Read a picked file, with the reader's remarks, such as that a column was passed over."""
    notes: list[str] = []
    with picked_file(asked.name, asked.content or b"") as path, notes_to(notes.append):
        return reader(path, _game(visit, asked)) | {"notes": [note.replace(str(path), asked.name) for note in notes]}


def _scenario(visit: Visit, asked: requests.GameRequest) -> Scenario:
    return scenario_called(asked.scenario, visit.session.own_scenarios)


def _game(visit: Visit, asked: requests.GameRequest) -> Game:
    return load_game(_scenario(visit, asked).game)
