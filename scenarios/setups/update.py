"""A setup file with its table changed, and all else as it was typed: comments, order, style, units and encoding."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...constraints.model.setup import Setup
from ...constraints.words import keyword
from ...geometry.lengths import INCHES_PER, in_unit
from ..formats.document import is_json_file, is_spreadsheet, parse_document
from ..formats.encoding import decode, encode_like
from ..formats.yaml import json_text
from ..formats.yaml_update import by_identity, changed_keys, same, update_text
from .file import patch_and_read_back, setup_data, setup_from, setup_text

Keys = dict[str, Any]
_LENGTHS = ("at", "size", "diameter", "outline", "board", "measures")
_COMMENT = re.compile(r"(?<!\S)(#.*)")
_SHAPES = ("diameter", "size", "outline")


def update_setup_text(text: str, before: Setup, after: Setup, is_json: bool = False) -> str:
    """Change the text of a file that holds `before` as little as may be, so that it holds `after`.

    The result is read back. Should it not hold `after`, the table is written afresh under the old comments.
    """
    wanted = setup_data(after)

    def patch(text: str, setup: Setup, _: int) -> str:
        typed, now = parse_document(text, "", is_json).data, setup_data(setup)
        # A scenario that is left out came from an option, and so may the units.
        supplied = {} if typed.get("scenario") else {key: typed.get(key) or now[key] for key in ("scenario", "units")}
        updated = update_text(text, typed, _patch_value(typed | supplied, now, wanted, after.units), is_json)
        return updated if is_json else _with_tape_comments(text, updated)

    if edited := patch_and_read_back(text, before, after, patch, lambda t: setup_from(parse_document(t, "", is_json))):
        return edited
    if is_json:
        return json_text(wanted)
    return "".join(f"{comment}\n" for comment in re.findall(r"(?<!\S)#[^\r\n]*", text)) + setup_text(after)


def _with_tape_comments(text: str, updated: str) -> str:
    """Move the comments of each `tape` that has gone to the line of the `at` that took its place."""
    if "tape" not in text.lower():
        return updated
    old, new = parse_document(text, ""), parse_document(updated, "")
    old_lines, lines = text.splitlines(), updated.splitlines(keepends=True)
    places = {key: index for index, key in enumerate(by_identity(new.data.get("pieces") or []))}
    for index, key in enumerate(by_identity(old.data.get("pieces") or [])):
        taped = sorted({line for place, line in old.lines.items() if place[:3] == ("pieces", index, "tape")})
        if taped and (at := new.lines.get(("pieces", places.get(key, -1), "at"))):
            comments = (_COMMENT.search(line) for line in old_lines[taped[0] - 1 : taped[-1]])
            lost = [found[1] for found in comments if found and updated.count(found[1]) < text.count(found[1])]
            typed = lines[at - 1].rstrip("\r\n")
            lines[at - 1] = "  ".join([typed, *lost]) + lines[at - 1][len(typed) :]
    return "".join(lines)


def update_setup_file(source: Path | None, before: Setup, after: Setup, target: Path) -> bytes:
    """Return what to write to `target`, in the format that it names, given that `source` holds `before`.

    In the format of the source it is that file, rewritten. In another format, or with no source, it is written afresh.
    """
    raw = b""
    with suppress(OSError):
        raw = source.read_bytes() if source and source.is_file() else b""  # a pipe cannot be read again
    return update_setup_bytes(raw, source, before, after, target)


def update_setup_bytes(raw: bytes, source: Path | None, before: Setup, after: Setup, target: Path) -> bytes:
    """Do as `update_setup_file` does, given the bytes that `source` had when it was read."""
    text, is_json = decode(raw) or "", is_json_file(target)
    was_spreadsheet = source is not None and is_spreadsheet(source, text)
    same_format = source is not None and bool(raw) and source.suffix.lower() == target.suffix.lower()
    if was_spreadsheet if same_format else target.suffix.lower() != ".txt" and is_spreadsheet(target):
        from ..spreadsheet.write import setup_spreadsheet, update_spreadsheet

        if not same_format:
            return setup_spreadsheet(after, target)
        return raw if before == after else encode_like(raw, update_spreadsheet(text, target, before, after))
    if source and raw and not was_spreadsheet and is_json == is_json_file(source):
        edited = update_setup_text(text, before, after, is_json)
        return raw if edited == text else encode_like(raw, edited)
    return (json_text(setup_data(after)) if is_json else setup_text(after)).encode()


def _patch_value(typed: Any, old: Any, new: Any, unit: str, is_length: bool = False) -> Any:
    """Replace only those parts of what was typed for `old` in which `new` differs."""
    if same(old, new):
        return typed
    if all(isinstance(value, dict) for value in (typed, old, new)):
        return _patch_keys(typed, old, new, unit, is_length)
    if all(isinstance(value, list) for value in (typed, old, new)) and len(typed) == len(old):
        olds = by_identity(old)
        typed_as = dict(zip(olds, typed, strict=False))
        return [
            _patch_value(typed_as[name], olds[name], item, unit, is_length) if name in olds else item
            for name, item in by_identity(new).items()
        ]
    own_unit = is_length and isinstance(typed, str) and re.search(r"\s*(in|cm|mm)$", typed, re.IGNORECASE)
    if own_unit and isinstance(new, int | float):
        return f"{in_unit(new * INCHES_PER[unit], own_unit[1].lower())}{own_unit[0]}"
    return new


def _patch_keys(typed: Keys, old: Keys, new: Keys, unit: str, is_length: bool) -> Keys:
    result, spelt = dict(typed), {keyword(key): key for key in typed}
    changed = changed_keys(old, new)
    # Tape figures say where a corner is and how the piece lies, so they do not outlast a change to either.
    if "tape" in spelt and not {"at", "angle", *_SHAPES}.isdisjoint(changed):
        del result[spelt["tape"]]
        result |= {key: new[key] for key in ("at", "angle") if key in new}
    for key in changed:
        name = spelt.get(keyword(key), key)
        if key in new:
            result[name] = _patch_value(typed.get(name), old.get(key), new[key], unit, is_length or key in _LENGTHS)
        else:
            result.pop(name, None)
    return result
