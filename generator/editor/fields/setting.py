"""Finding the fields of whatever is picked, and setting one of them."""

from copy import deepcopy

from ....constraints.errors import BadInput
from ....constraints.model.setup import Setup
from ....scenarios.formats.document import Document
from ....scenarios.setups.file import setup_data, setup_from
from ..page_words import cause_words
from ..player_view import PlayerView
from .field import Field


def fields_of(seen: PlayerView, subject: str | None) -> list[Field]:
    """List the fields of a piece or a part, or of the table if there is no subject."""
    known, data = seen.known, deepcopy(setup_data(seen.known))
    if subject is None:
        return seen.editing.table_fields(known, data, seen.view)
    if subject in seen.parts:
        return seen.editing.part_fields(known, data, seen.parts[subject])
    return seen.editing.piece_fields(known, data, seen.piece(subject), seen.view)


def set_field(seen: PlayerView, field: Field, typed: str) -> Setup:
    """Return the whole table with the field set. It is tried on what the viewer knows first, for a reason to show."""
    typed = typed.strip()
    if field.control == "choice" and typed not in dict(field.options):
        raise BadInput(f"{field.label}: that is not on offer.")
    if typed == field.value:
        return seen.whole
    changed = _written(seen.known, field, typed)
    # A stored table's bands may be out of order already, and are then mended one at a time.
    before, after = (setup.game.find_band_fault(setup.lengths, setup.units) for setup in (seen.known, changed))
    if after and not before:
        raise BadInput(f"{field.label}: {after}.")
    if seen.known is seen.whole:
        return changed
    with seen.discreetly(f"{field.label} cannot be set to that."):
        return _written(seen.whole, field, typed)


def _written(setup: Setup, field: Field, typed: str) -> Setup:
    assert field.write
    data = deepcopy(setup_data(setup))
    try:
        field.write(data, typed)
        return setup_from(Document("", data))
    except BadInput as error:
        cause = cause_words(error, setup).replace("[", "").replace("]", "")
        raise BadInput(f"{field.label}: {cause}") from None
