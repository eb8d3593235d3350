"""Plain data as YAML or JSON text."""

import io
import json
import re
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import SingleQuotedScalarString

from ...constraints.schema import LARGEST_FILE

# Some readers of YAML take these words for constants, and between braces ? and : can start a key or a value.
_NEEDS_QUOTES = re.compile("y|n|yes|no|on|off|true|false|null|[?:].*", re.IGNORECASE)
_LONGEST_ON_ONE_LINE = 100


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def yaml_text(data: Mapping[str, Any], comment: str) -> str:
    """Write data as people type it, with one piece a line, under a comment."""
    return "".join(f"# {line}\n" for line in comment.splitlines()) + dump(_in_blocks(data))


def flow_text(value: Any) -> str:
    """Write a list or a mapping on one line, in brackets."""
    return dump(in_brackets(value)).rstrip("\n")


def round_trip() -> YAML:
    """Return a reader and writer that keeps comments and quotes, and never folds a line."""
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = LARGEST_FILE, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dump(node: Any, yaml: YAML | None = None) -> str:
    (yaml or round_trip()).dump(node, stream := io.StringIO())
    return stream.getvalue()


def in_brackets(value: Any) -> Any:
    """Mark a value, and all within it, to be written on one line."""
    if isinstance(value, Mapping):
        node = CommentedMap({in_brackets(key): in_brackets(item) for key, item in value.items()})
    elif isinstance(value, list | tuple):
        node = CommentedSeq(map(in_brackets, value))
    else:
        return SingleQuotedScalarString(value) if isinstance(value, str) and _NEEDS_QUOTES.fullmatch(value) else value
    node.fa.set_flow_style()
    return node


def _in_blocks(data: Mapping[str, Any]) -> dict[str, Any]:
    """Give a line to each key, and to each item of a list that is long or holds mappings."""
    block = {}
    for key, value in data.items():
        is_list = isinstance(value, list | tuple)
        is_long = len(json.dumps(value)) > _LONGEST_ON_ONE_LINE
        if is_list and (is_long or any(isinstance(item, Mapping) for item in value)):
            block[in_brackets(key)] = list(map(in_brackets, value))
        else:
            block[in_brackets(key)] = (
                _in_blocks(value) if is_long and isinstance(value, Mapping) else in_brackets(value)
            )
    return block


def without_blanks(data: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the keys that hold nothing."""
    return {key: value for key, value in data.items() if value not in (None, [], {})}
