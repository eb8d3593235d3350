"""What the page can ask for, each at api/NAME, and who may ask."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_type_hints

from ..requests import PageRequest
from ..sharing import Seat
from . import editing, files
from . import editing as turns
from . import files as starting
from . import queries as looking
from .context import Answer, Download


@dataclass(frozen=True)
class Route:
    answer: Callable[..., Answer | Download]
    is_open_to: Callable[[Seat], bool]

    @property
    def question(self) -> type[PageRequest]:
        return get_type_hints(self.answer)["asked"]


# Of these, the ones that change something let a player change only what is their own.
_FOR_ANYONE = (
    *(looking.state, looking.revision, looking.report, looking.details, looking.fields, looking.violation),
    *(editing.preview, editing.move, editing.add, editing.remove, editing.stand, editing.resize, editing.set_field),
    *(editing.undo, editing.lock, looking.layer, files.sheet_warning, files.sheet, files.export),
    *(turns.turn, turns.step),
)
_FOR_THE_REFEREE = (editing.redo, editing.fix, editing.dismiss, editing.reroll, turns.hand_over)
_FOR_THE_HOST = (
    *(files.save, files.save_as, files.reload, files.copy, files.listing, files.open_file),
    *(looking.links, looking.end_sharing),
    *(starting.scenarios, starting.start, starting.offer, starting.pick),
    *(starting.owned, starting.own, starting.read_kit, starting.read_team),
)
ROUTES = {
    **{answer.__name__: Route(answer, lambda seat: True) for answer in _FOR_ANYONE},
    **{answer.__name__: Route(answer, lambda seat: not seat.is_player) for answer in _FOR_THE_REFEREE},
    **{answer.__name__: Route(answer, lambda seat: seat.is_host) for answer in _FOR_THE_HOST},
}
