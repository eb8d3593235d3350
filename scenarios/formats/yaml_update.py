"""Changing YAML or JSON text until it holds other data, while its comments, order and style stay."""

import json
import re
from collections.abc import Mapping
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any

from ...constraints.words import keyword
from .yaml import dump, in_brackets, round_trip

_COMMENT = re.compile(r"(?<=\S) +#.*")


def update_text(text: str, data: Any, wanted: Any, is_json: bool = False) -> str:
    """Change a text that holds `data` to hold `wanted`. Items with an id are matched by it, and keep their order."""
    typed = text.replace("\N{NO-BREAK SPACE}", " ")
    if is_json:
        indent, node = re.search(r"\n([ \t]+)", typed), _update_node(json.loads(typed), data, wanted)
        lines = json.dumps(node, indent=indent and indent[1], ensure_ascii=False).splitlines()
    else:
        yaml, typed = round_trip(), re.sub(r"\r\n?", "\n", typed).replace("\t", " ")
        offset = min(map(len, re.findall(r"^( *)-\s", typed, re.MULTILINE)), default=2)  # of the outermost dashes
        yaml.indent(mapping=2, sequence=offset + 2, offset=offset)
        node = yaml.load(typed)
        lines = _with_typed_lines(text, dump(node, yaml), dump(_update_node(node, data, wanted), yaml))
    newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    return newline.join(lines) + (newline if text.endswith(newline) else "")


def _update_node(node: Any, old: Any, new: Any) -> Any:
    """Return the node, which reads as `old`, changed to read as `new`."""
    if same(old, new):
        return node
    if type(old) is not type(new) or not (isinstance(new, dict | list) and new):
        return in_brackets(new)
    if getattr(node, "anchor", None) and node.anchor.value:  # its aliases must not change with it
        node = deepcopy(node)
        node.yaml_set_anchor(None)
    if isinstance(new, dict):
        _update_keys(node, _by_keyword(old), new)
    else:
        _update_items(node, by_identity(old), by_identity(new))
    return node


def _update_keys(node: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    spelt, values = {keyword(str(key)): key for key in (*new, *node)}, _by_keyword(new)
    for name, key in spelt.items():
        if same(old.get(name), values.get(name)):
            continue
        if values.get(name) is not None:
            inner = deepcopy(node[key]) if _is_merged(node, key) else node.get(key)
            node[key] = _update_node(inner, old.get(name), values[name])
        elif _is_merged(node, key):  # what came by a merge key can only be overridden
            node[key] = None
        else:
            del node[key]


def _is_merged(node: Any, key: Any) -> bool:
    return any(key in merged for merged in getattr(node, "merge", ()))


def _update_items(node: Any, old: dict[str | int, Any], new: dict[str | int, Any]) -> None:
    for index, name in reversed(list(enumerate(old))):
        if name not in new:
            del node[index]
        elif (item := _update_node(node[index], old[name], new[name])) is not node[index]:
            node[index] = item
    node.extend(in_brackets(item) for name, item in new.items() if name not in old)


def _with_typed_lines(text: str, before: str, after: str) -> list[str]:
    """Make the change from `before` to `after` in the typed text, so that other lines keep their spacing.

    The library drops the lines of comment that follow a piece which is removed. They stay here.
    """
    old, new, lines = before.splitlines(), after.splitlines(), list[str]()
    typed_for = _typed_lines_for(old, text.splitlines())
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        typed, fresh = [line for group in typed_for[start:end] for line in group], new[new_start:new_end]
        if change == "equal":
            lines += typed
            continue
        gaps = {found[0].lstrip(): found[0] for line in typed if (found := _COMMENT.search(line))}
        spaced = [_COMMENT.sub(lambda found, gaps=gaps: gaps.get(found[0].lstrip(), found[0]), line) for line in fresh]
        above, place = list(takewhile(_is_remark, typed)), len(lines)
        if change == "insert" and re.match(r" +[^ #-]", fresh[0]):  # a piece's new key, before the next one's heading
            place -= len(list(takewhile(_is_remark, reversed(lines))))
        below = [line for line in typed[len(above) :] if _is_remark(line) and line not in fresh]
        lines[place:place] = [*(line for line in above if line not in fresh), *spaced, *below]
    return lines


def _typed_lines_for(written: list[str], typed: list[str]) -> list[list[str]]:
    """Pair each line that the library wrote with the typed one, and with any comments above it that it dropped."""
    if len(typed) == len(written):
        return [[line] for line in typed]
    groups: list[list[str]] = []
    dropped: list[str] = []
    for line in typed:
        counterpart = written[len(groups)] if len(groups) < len(written) else None
        if _is_remark(line) and (counterpart is None or counterpart.strip() != line.strip()):
            dropped.append(line)
        else:
            groups.append([*dropped, line])
            dropped = []
    if [group[-1].split()[:1] for group in groups] != [line.split()[:1] for line in written]:
        return [[line] for line in written]
    return [*groups[:-1], [*groups[-1], *dropped]] if groups else []


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def same(first: Any, second: Any) -> bool:
    """Whether two values hold the same data. A key set to null counts as left out, and a number equals its text."""
    if isinstance(first, dict) and isinstance(second, dict):
        ones, others = _by_keyword(first), _by_keyword(second)
        return all(same(ones.get(key), others.get(key)) for key in {*ones, *others})
    if isinstance(first, list) and isinstance(second, list):
        ones, others = by_identity(first), by_identity(second)
        return ones.keys() == others.keys() and all(same(item, others[key]) for key, item in ones.items())
    return first == second or (None not in (first, second) and str(first) == str(second))


def by_identity(items: list[Any]) -> dict[str | int, Any]:
    """Key items by their id where they have one, else by their place."""
    return {
        " ".join(str(item["id"]).split()) if isinstance(item, dict) and "id" in item else index: item
        for index, item in enumerate(items)
    }


def _by_keyword(mapping: dict[Any, Any]) -> dict[str, Any]:
    return {keyword(str(key)): value for key, value in mapping.items()}


def changed_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """List the keys whose data differ, those of `new` first."""
    return [key for key in {**new, **old} if not same(old.get(key), new.get(key))]
