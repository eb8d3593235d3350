"""A recipe of parts as the text of an ordinary scenario file."""

from collections.abc import Iterator, Mapping, Sequence
from string import Template
from typing import Any

import numpy as np

from .....constraints.model.briefing_spec import BriefingSchema
from .....constraints.words import keyword
from .....scenarios.formats.yaml import yaml_text
from .....scenarios.games.combat_zone import SORTS, Addition, Fragment, Part, common
from .compatibility import Recipe, facts_of

# Tokens and terrain are set up before the teams, and a twist amends the way to win.
_SETUP_ORDER = ("layouts", "wins", "twists", "deployments")
_NAME_ORDER = ("twists", "wins", "layouts", "deployments")
_ROLE = "$role"
# The keys in the order of the file. Any other follows these.
_COMMENTS = {
    **dict.fromkeys(("id", "name", "game", "source", "summary", "notes", "board", "roles", "control", "roll_off"), ""),
    "plans": "The street plans that suit it.",
    "no_more": "The kit adds no more of these.",
    "choices": "What the players pick. `generate --choose` pins these.",
    "places": "Names for parts of the table.",
    "groups": "Pieces with a part to play.",
    "setup": "The steps, in order: what is placed or chosen, and what the briefing says of it.",
    "rules": "What makes a table legal.",
    "briefing": "What the sheet tells the players. It does not follow the rules above by itself: change both.",
}

Sourced = tuple[str, Fragment]  # a fragment, and where it comes from in words


def name_for(recipe: Recipe, rng: np.random.Generator) -> str:
    parts = sorted(recipe, key=lambda part: _NAME_ORDER.index(part.sort))
    return " ".join(part.names[rng.integers(len(part.names))] for part in parts if part.names)


def scenario_text(recipe: Recipe, name: str, own_keys: Fragment, heading: Sequence[str]) -> str:
    """Write a recipe as a scenario file. `own_keys` are those that no part decides, such as the board."""
    fragments = [("", {"id": keyword(name), "name": name, **own_keys}), *_fragments(recipe)]
    data: Fragment = {}
    for _, fragment in fragments:
        data = _merged(data, fragment)
    data["briefing"] = {key: data["briefing"][key] for key in BriefingSchema.model_fields if key in data["briefing"]}
    blocks = ["".join(f"# {line}".rstrip() + "\n" for line in heading), "\n"]
    for key in (key for key in {**_COMMENTS, **data} if key in data):
        if comment := _COMMENTS.get(key):
            blocks.append(f"\n# {comment}\n")
        blocks.append(_rules_text(fragments) if key == "rules" else yaml_text({key: data[key]}, ""))
    return "".join(blocks)


def _fragments(recipe: Recipe) -> list[Sourced]:
    shared, facts = common(), facts_of(recipe)
    parts = sorted(recipe, key=lambda part: _SETUP_ORDER.index(part.sort))
    words = {key: word for source in (shared, *parts) for key, word in source.words.items()}
    typed = [(_title(one), f) for one in (shared.opening, *parts, shared.closing) for f in one.fragments(facts)]
    roles = next(fragment["roles"] for _, fragment in typed if "roles" in fragment)
    return [(title, _filled(fragment, words, roles)) for title, fragment in typed]


def _title(addition: Addition) -> str:
    return f"From the {SORTS[addition.sort]}, {addition.id}." if isinstance(addition, Part) else "Of any invention."


def _filled(value: Any, words: Mapping[str, str], roles: Sequence[str]) -> Any:
    """Put the words in. An entry of a list that speaks of `$role` is repeated for each."""

    def entries(entry: Any) -> Iterator[Any]:
        for more in [{"role": role} for role in roles] if _ROLE in str(entry) and "role" not in words else [{}]:
            yield _filled(entry, {**words, **more}, roles)

    if isinstance(value, dict):
        return {key: _filled(item, words, roles) for key, item in value.items()}
    if isinstance(value, list):
        return [filled for entry in value for filled in entries(entry)]
    return Template(value).substitute(words) if isinstance(value, str) else value


def _merged(old: Any, new: Any) -> Any:
    """Merge two fragments. Lists are joined, and a single value gives way to a later one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def _rules_text(fragments: Sequence[Sourced]) -> str:
    return "rules:\n" + "".join(
        f"  # {title}\n" + yaml_text({"rules": fragment["rules"]}, "").partition("\n")[2]
        for title, fragment in fragments
        if "rules" in fragment
    )
