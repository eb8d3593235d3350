"""Messages that were worded for a typed file, reworded for a page that has fields in place of keys."""

import re

from ...constraints.model.setup import Setup
from .fields.field import words_for

_STANDS = ("on_top_of", "inside", "carried_by", "hidden_by", "beside", "reserve", "at", "level")
_KEYS = (*_STANDS, "tags", "entries", "state", "status", "profile", "value", "angle", "control", "group", "side")
_ADVICE = re.compile(
    rf"(?P<verb>,? with|\b(?:[Aa]dd|[Ww]rite|[Gg]ive(?: one| it)?))(?: a line such as| for example)? "
    rf"(?P<key>{'|'.join(_KEYS)}):(?P<rest>.*?)(?: for it)?(?: instead)?(?=\.(?: |$)|, or to )"
)
_POINT = re.compile(r"\[(-?[\d.]+), (-?[\d.]+)\]")
_PHRASES = {
    "Correct room or at.": "Drag it into the room that it belongs in.",
    "Add a piece of kind extraction.": "Put one down from Add.",
    ", or neither key": ', or to "on the ground"',
    " Part several with commas.": "",
    "Its at is": "It is at",
    "give on_top_of": "set Stands",
}


def violation_words(message: str, setup: Setup) -> str:
    """Reword a violation: `Add state: open` becomes `Set its State to open`, and `[6.5, 9.5]` becomes `G10`."""
    if setup.units == "sq":
        message = _POINT.sub(lambda point: setup.square_name((float(point[1]), float(point[2]))), message)
    for phrase, instead in _PHRASES.items():
        message = message.replace(phrase, instead)
    return _ADVICE.sub(_advice, message)


def _advice(found: re.Match[str]) -> str:
    key, value = found["key"], found["rest"].strip(" []")
    if value.startswith("and "):  # as in "add group: and a name"
        advice = f"set {'Stands' if key in _STANDS else words_for(key)}"
    elif key == "tags":
        advice = f"tick {words_for(value)}"
    elif key == "entries":
        advice = f"pick a way in such as {value}, and tick that the response enters there"
    elif key == "at":
        advice = 'set Stands to "on the table"' if value == "x, y" else f"move it to {value}"
    elif key in _STANDS:
        places = {"reserve": "in reserve", "level": f"on floor {value}"}
        place = places.get(key, f"{key} {value}".replace("_", " ").replace(":", ""))
        advice = f'set Stands to "{place}"'
    else:
        advice = f"set {words_for(key)} to {value}"
    if found["verb"].endswith("with"):
        return f", and {advice}"
    return advice[0].upper() + advice[1:] if found["verb"][0].isupper() else advice
