"""Print one JSON Schema of what each of the editor's routes is asked and replies, for the page's type check."""

import json
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from battlespace.generator.editor.routes import ROUTES
from battlespace.generator.editor.routes.context import Download


def describe(name: str) -> Any:
    """Return the type of a route's question and reply."""
    hints = get_type_hints(ROUTES[name].answer)
    question, reply = ROUTES[name].question, Any if hints["return"] is Download else hints["return"]
    return TypedDict(f"{name}_route", {"question": question, "reply": reply})  # pyright: ignore


def loosen(schema: Any) -> Any:
    """Write tuples as the older draft does that json2ts reads, and let an untyped value be anything."""
    if isinstance(schema, list):
        return [loosen(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("additionalProperties") is True:
        return {"tsType": "Record<string, any>"}
    return {"items" if key == "prefixItems" else key: loosen(value) for key, value in schema.items()}


routes = TypedDict("Routes", {name: describe(name) for name in ROUTES})  # pyright: ignore
print(json.dumps(loosen(TypeAdapter(routes).json_schema())))
