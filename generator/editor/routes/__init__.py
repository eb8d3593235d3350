"""What the page can ask for, each at api/NAME, and who may ask."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any

from pydantic import create_model

from ..requests import PageRequest
from ..sharing import Seat
from . import editing, files, home, queries
from .context import RequestContext


@dataclass(frozen=True)
class Route:
    """After `context`, the parameters of `answer` are the keys that the page may send, or all of them as `asked`."""

    answer: Callable[..., object]
    is_open_to: Callable[[Seat], bool]

    @cached_property
    def question(self) -> type[PageRequest]:
        _, *keys = signature(self.answer).parameters.values()
        if keys and keys[0].name == "asked":
            return keys[0].annotation
        fields: dict[str, Any] = {k.name: (k.annotation, ... if k.default is k.empty else k.default) for k in keys}
        return create_model(f"{self.answer.__name__}_question", __base__=PageRequest, **fields)

    def reply_to(self, context: RequestContext) -> object:
        """Call `answer` with what was sent."""
        sent = vars(context.asked) | {"context": context, "asked": context.asked}
        return self.answer(*(sent[name] for name in signature(self.answer).parameters))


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
