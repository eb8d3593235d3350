"""What the page can ask for, each at api/NAME, and who may ask."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_type_hints

from ..requests import PageRequest
from ..sharing import Seat
from . import editing, files, home, queries


@dataclass(frozen=True)
class Route:
    answer: Callable[..., object]
    is_open_to: Callable[[Seat], bool]

    @property
    def question(self) -> type[PageRequest]:
        return get_type_hints(self.answer)["asked"]


# Of these, the ones that change something let a player change only what is their own.
_FOR_ANYONE = (
    *(queries.state, queries.revision, queries.report, queries.details, queries.fields, queries.violation),
    *(editing.preview, editing.move, editing.add, editing.remove, editing.stand, editing.resize, editing.set_field),
    *(editing.undo, editing.lock, queries.layer, files.sheet_warning, files.sheet, files.export),
    *(editing.turn, editing.try_step, editing.step, queries.build, queries.photo_scenarios, queries.photo),
)
_FOR_THE_REFEREE = (editing.redo, editing.fix, editing.dismiss, editing.reroll, editing.hand_over)
_FOR_THE_HOST = (
    *(files.save, files.save_as, files.reload, files.copy, files.listing, files.open_file),
    *(queries.links, queries.end_sharing),
    *(home.recent, home.carry_on, home.scenarios, home.scenario_picture, home.start, home.offer, home.pick),
    *(home.owned, home.own, home.terrain_pictures, home.read_kit, home.read_team),
    *(home.make_event, home.event_progress, home.event_pack),
)
ROUTES = {
    **{answer.__name__: Route(answer, lambda seat: True) for answer in _FOR_ANYONE},
    **{answer.__name__: Route(answer, lambda seat: not seat.is_player) for answer in _FOR_THE_REFEREE},
    **{answer.__name__: Route(answer, lambda seat: seat.is_host) for answer in _FOR_THE_HOST},
}
