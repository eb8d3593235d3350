"""What the readers of other programs' floor plans share."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ....constraints.errors import BadInput
from ...formats.document import Document

Model = TypeVar("Model", bound=BaseModel)


class Exported(BaseModel):
    """A part of another program's export. Keys that are of no use here are passed over."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


def validated(document: Document, model: type[Model], sort: str) -> Model:
    """Validate an export. Nobody typed it, so an error gives the way to the value and not its line."""
    try:
        return model.model_validate(document.data)
    except ValidationError as error:
        first = error.errors()[0]
        where, cause = "/".join(map(str, first["loc"])), first["msg"].replace("Input", "it").lower()
        cause = "it should be keys with values" if first["type"] == "model_type" else cause
        raise BadInput(f"{document.name}  cannot be read as {sort}. At {where}: {cause}. Export it again.") from None
