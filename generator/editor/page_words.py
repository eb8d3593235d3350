"""How the page words what a message mentions, since it has fields and buttons in place of keys and flags."""

from functools import partial

from ...constraints.errors import BadFile, BadInput, Key, Mention, Position, Setting, Syntax, reworded
from ...constraints.model.setup import Setup
from ...constraints.words import capitalised, listed
from ...scenarios.kit_file import NO_KIT
from .fields import words_for

_CALLED_ALIKE = ("board", "models", "seed", "site", "size", "position", "square", "tape", "teams", "plan", "sight")
_FIELDS = {name: name.title() for name in _CALLED_ALIKE}
_FIELDS |= {"kit": "Terrain", "density": "Amount", "points": "Models"}  # each model brings its points
# The keys that the page sets under Stands, as that list words them.
_STANDS = {
    "at": "on the table",
    "reserve": "in reserve",
    "level": "on floor {}",
    "on_top_of": "on top of {}",
    "carried_by": "carried by {}",
}


def as_field(option: str, value: str = "") -> str | None:
    """Word an option as the page's field, or return None where the page has none."""
    if (option, value) == ("kit", NO_KIT):
        return "Bare terrain"
    return f"{_FIELDS[option]} {value}".strip() if option in _FIELDS else None


def page_words(text: str, setup: Setup | None = None) -> str:
    """Word a message for the page. A place is named as a square if it is about a `setup` on squares."""
    return reworded(text, partial(_word, setup))


def cause_words(error: BadInput, setup: Setup | None = None) -> str:
    """Word the first reason why a file could not hold what was typed. The caller says which field that was."""
    return page_words(error.causes[0] if isinstance(error, BadFile) else error.reason, setup)


def key_at_fault(error: BadInput) -> str | None:
    """Return the key that the first reason is about, if it names one."""
    parts = getattr(error.causes[0], "parts", ()) if isinstance(error, BadFile) else ()
    return next((part.name for part in parts if isinstance(part, Key)), None)


def _word(setup: Setup | None, mention: Mention) -> str:
    match mention:
        case Setting(verb):
            return capitalised(_advice(mention)) if verb[0].isupper() else _advice(mention)
        case Position(at):
            return setup.square_name(at) if setup and setup.units == "sq" else f"{at[0]:g}, {at[1]:g}"
        case Syntax(_, plain):
            return plain
        case Key():
            return ""


def _advice(setting: Setting) -> str:
    key, values = setting.key, listed(setting.values, "or")
    if key in _STANDS:
        return f'set Stands to "{_STANDS[key].format(values)}"'
    if key == "tags":
        return f"tick {words_for(values)}"
    if key == "entries":
        return f"pick a way in such as {values}, and tick that the response enters there"
    return f"set {words_for(key)} to {values}" if values else f"set its {words_for(key)}"
