"""YAML and JSON text to plain data with the line of each value, and back. Dates and the like stay as typed."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, MappingStartEvent, ScalarEvent, StreamEndEvent
from ruamel.yaml.scalarstring import SingleQuotedScalarString

from ...constraints.errors import BadInput
from ...constraints.limits import DEEPEST, LARGEST_FILE, MOST_CHARACTERS, MOST_SLOW_VALUES, MOST_VALUES
from ...constraints.words import keyword

Location = tuple[object, ...]

# What these keys hold is text even where it looks like a number or like true: the ids 1.1 and 1.10 differ.
TEXT_KEYS = {
    *("id", "name", "title", "called", "summary", "advice", "notes", "tags", "value"),
    *("on_top_of", "inside", "carried_by", "beside", "hidden_by", "room", "covers", "between", "entries", "routes"),
}
_CONSTANTS = {"true": True, "false": False}
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,30})")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]?\.inf|\.nan")

# Some readers of YAML take these words for constants, and between braces ? and : can start a key or a value.
_NEEDS_QUOTES = re.compile("y|n|yes|no|on|off|true|false|null|[?:].*", re.IGNORECASE)
_LONGEST_ON_ONE_LINE = 100


class _Node(NamedTuple):
    """A parsed value with its line. `value` is text, or the nodes within: a mapping's keys and values by turns."""

    value: "str | list[_Node]"
    line: int
    is_mapping: bool = False
    is_quoted: bool = False


def read_yaml(text: str, name: str, first_line: int = 1) -> tuple[Any, dict[Location, int]]:
    """Parse YAML text into plain data, and the line of each value.

    Each of ruamel's parsers refuses text that the other takes, and stored files have both: only the one in C takes a
    tab after a value, and only the one in Python a colon within braces. The second is ten times as slow.
    """
    try:
        try:
            return _Reader(name, first_line).read(YAML(typ="base").parse(text))
        except (YAMLError, UnicodeError) as error:
            return _Reader(name, first_line).read(_cut_short(YAML(typ="base", pure=True).parse(text), error))
    except MarkedYAMLError as error:
        raise BadInput(_syntax_message(error, name, text, first_line)) from None
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise BadInput(f"{name}  is not YAML text: {str(error).splitlines()[0]}.") from None


def _cut_short(events: Iterator[Any], error: Exception) -> Iterator[Any]:
    """Stop the slow parser in a long file, where the first parser's error stands."""
    yield from islice(events, MOST_SLOW_VALUES)
    if isinstance(error, MarkedYAMLError):
        error.problem = f"{error.problem}, in a file of over {MOST_SLOW_VALUES:,} values"
    raise error


def _syntax_message(error: MarkedYAMLError, name: str, text: str, first_line: int) -> str:
    # A bracket or a quote that is never closed is noticed later than where it was opened.
    unclosed = re.search("flow (mapping|sequence)|quoted|simple key", error.context or "")
    mark = (unclosed and error.context_mark) or error.problem_mark
    problem = error.problem or error.context or ""
    line = "".join(text.splitlines()[mark.line : mark.line + 1])[:1000] if mark else ""
    advice = "Check its brackets, commas and indentation, and that a space follows each colon and dash"
    if "\\t" in problem:
        advice = "Indent with spaces, not tabs"
    elif re.search(r"\S +#|: [^\[{]*: ", line):
        advice += ". Put text that holds a # or a colon in quotes"
    return f"{name}{f':{mark.line + first_line}' if mark else ''}  this line is not valid YAML ({problem}). {advice}."


def field_spelling(key: str) -> str:
    """Spell a key as a field is spelt: `On top of` is `on_top_of`."""
    return keyword(key).replace("-", "_")


class _Reader:
    """A reader of the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, name: str, first_line: int) -> None:
        self.name, self.first_line = name, first_line
        self.lines: dict[Location, int] = {}
        self.anchors: dict[str, _Node] = {}
        self.nodes = self.values = self.characters = 0

    def read(self, events: Iterator[Any]) -> tuple[Any, dict[Location, int]]:
        next(events)
        if isinstance(next(events), StreamEndEvent):
            return None, {}
        root = self._node(next(events), events, 0)
        next(events)
        if not isinstance(second := next(events), StreamEndEvent):
            advice = "A file holds one document: take out the --- line, or move what follows to its own file"
            raise self._refusal(second.start_mark.line + self.first_line, f"a second document starts here. {advice}.")
        return self._plain(root, (), is_text=False), self.lines

    def _refusal(self, line: int, cause: str) -> BadInput:
        return BadInput(f"{self.name}:{line}  {cause}")

    def _hold_to_limits(self, line: int, depth: int, values: int) -> None:
        if depth > DEEPEST:
            raise self._refusal(line, f"this nests lists or keys more than {DEEPEST} deep, which is the limit.")
        if values > MOST_VALUES or self.characters > MOST_CHARACTERS:
            limit = f"{MOST_VALUES:,} values" if values > MOST_VALUES else f"{MOST_CHARACTERS:,} characters"
            aliases = ", once its aliases (*name) are unfolded" if self.anchors else ""
            raise self._refusal(line, f"the file passes the limit of {limit} here{aliases}.")

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> _Node:
        line = event.start_mark.line + self.first_line
        self.nodes += 1
        self._hold_to_limits(line, depth, self.nodes // 2)  # a key is a node too
        if isinstance(event, AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"*{event.anchor[:80]} is an alias, but no finished value above has that name"
                raise self._refusal(line, f"{cause}. Put text that starts with * in quotes.")
            return self.anchors[event.anchor]
        if isinstance(event, ScalarEvent):
            node = _Node(event.value, line, is_quoted=bool(event.style))
        else:
            within = []
            while not isinstance(inner := next(events), CollectionEndEvent):
                within.append(self._node(inner, events, depth + 1))
            node = _Node(within, line, is_mapping=isinstance(event, MappingStartEvent))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _plain(self, node: _Node, location: Location, is_text: bool) -> Any:
        self.lines.setdefault(location, node.line)
        self.values += 1
        self.characters += len(node.value)
        self._hold_to_limits(node.line, len(location), self.values)
        if isinstance(node.value, str):
            return _joined_escapes(node.value) if node.is_quoted else scalar(node.value, is_text)
        if not node.is_mapping:
            return [self._plain(item, (*location, index), is_text) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        spellings = set()
        for key_node, value in zip(node.value[::2], node.value[1::2], strict=True):
            if not isinstance(key_node.value, str):
                raise self._refusal(key_node.line, "a key must be a word. Is there a bracket too many?")
            key = _joined_escapes(key_node.value).strip().lower()
            if (spelling := field_spelling(key)) in spellings:
                raise self._refusal(key_node.line, f'the key "{key[:80]}" is given twice. Keep one.')
            spellings.add(spelling)
            self.characters += len(key)
            self.lines[(*location, key)] = self.lines[(*location, spelling)] = key_node.line
            mapping[key] = self._plain(value, (*location, key), spelling in TEXT_KEYS)
        if isinstance(merged := mapping.get("<<"), dict):
            return {key: value for key, value in {**merged, **mapping}.items() if key != "<<"}
        return mapping


def _joined_escapes(text: str) -> str:
    """Join the two escapes with which JSON writes a character beyond the first 65,536."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def scalar(text: str, is_text: bool = False) -> Any:
    """Return what a word with no quotes stands for."""
    if (word := text.lower()) in ("", "~", "null"):
        return None
    if is_text:
        return text
    if _WHOLE.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text):
        return float(text.replace(".inf", "inf").replace(".nan", "nan"))
    return _CONSTANTS.get(word, text)


def json_text(data: Any) -> str:
    """Write plain data as indented JSON."""
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def yaml_text(data: Mapping[str, Any], comment: str) -> str:
    """Write data as people type it, with one piece a line, under a comment."""
    return "".join(f"# {line}\n" for line in comment.splitlines()) + dump(in_blocks(data))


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
    """Write a node as YAML, with its comments and style."""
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


def in_blocks(data: Mapping[str, Any]) -> dict[str, Any]:
    """Give a line to each key, and to each item of a list that is long or holds mappings."""
    block = {}
    for key, value in data.items():
        is_list = isinstance(value, list | tuple)
        is_long = len(json.dumps(value)) > _LONGEST_ON_ONE_LINE
        if is_list and (is_long or any(isinstance(item, Mapping) for item in value)):
            block[in_brackets(key)] = list(map(in_brackets, value))
        elif is_long and isinstance(value, Mapping):
            block[in_brackets(key)] = in_blocks(value)
        else:
            block[in_brackets(key)] = in_brackets(value)
    return block


def without_blanks(data: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the keys that hold nothing."""
    return {key: value for key, value in data.items() if value not in (None, [], {})}
