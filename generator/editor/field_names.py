"""How the page words an error's options, since it has fields where the command has flags."""

from ...scenarios.kit_file import NO_KIT

_CALLED_ALIKE = ("board", "models", "seed", "site", "size", "position", "square", "tape", "teams", "plan", "sight")
_FIELDS = {name: name.title() for name in _CALLED_ALIKE}
_FIELDS |= {"kit": "Terrain", "density": "Amount", "points": "Models"}  # each model brings its points


def as_field(option: str, value: str = "") -> str | None:
    """Word an option as the page's field, or return None where the page has none."""
    if (option, value) == ("kit", NO_KIT):
        return "Bare terrain"
    return f"{_FIELDS[option]} {value}".strip() if option in _FIELDS else None
