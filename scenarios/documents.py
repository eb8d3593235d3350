"""YAML or JSON text as plain data that remembers its lines, and validation that reports by file and line."""

import codecs
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from ..constraints.errors import BadInput, unknown
from ..constraints.schema import KeyProblem, Names
from ..constraints.words import keyword

FORMAT = 1
LARGEST_FILE = 1_000_000
_DEEPEST, _MOST_VALUES, _MOST_PROBLEMS = 40, 200_000, 12

# What these keys hold is text even where it looks like a number or like true: the ids 1.1 and 1.10 differ.
_TEXT_KEYS = {
    "id",
    "name",
    "title",
    "called",
    "summary",
    "advice",
    "notes",
    "tags",
    "value",
    "on_top_of",
    "inside",
    "carried_by",
}

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[object, ...]
Problem = tuple[Location, str]


@dataclass(frozen=True)
class Document:
    name: str
    data: Any
    lines: Mapping[Location, int] = field(default_factory=dict)

    def part(self, key: str) -> "Document":
        lines = {location[1:]: line for location, line in self.lines.items() if location[:1] == (key,)}
        return Document(self.name, self.data[key], lines)

    def line(self, location: Location) -> int | None:
        """Of the value there, or of the nearest thing round it. Steps that a short form left out are passed over."""
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        return self.lines.get(found)

    def refusal(self, *problems: Problem) -> BadInput:
        by_line = sorted({(self.line(location) or 0, cause): None for location, cause in problems}, key=lambda p: p[0])
        messages = [f"{self.name}{f':{line}' * bool(line)}  {cause}" for line, cause in by_line]
        if len(messages) > _MOST_PROBLEMS:
            messages[_MOST_PROBLEMS:] = [f"...and {len(messages) - _MOST_PROBLEMS} more."]
        return BadInput("\n".join(messages))

    def require_keys(self, what: str, example: str) -> dict[str, Any]:
        """The top-level mapping, if this version can read it."""
        if not isinstance(self.data, dict):
            cause = "is empty" if self.data is None else f"does not look like {what}"
            raise self.refusal(((), f'this {cause}. It should hold lines such as "{example}".'))
        version = self.data.get("format")
        if version is not None and (isinstance(version, bool) or version not in (FORMAT, str(FORMAT))):
            newer = re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(version)) and float(version) > FORMAT
            advice = "It is newer than this Battlespace: upgrade to read it." if newer else f"Write format: {FORMAT}."
            raise self.refusal((("format",), f"format {version} cannot be read here. {advice}"))
        return self.data

    def validated(self, model: type[Model], names: Names) -> Model:
        try:
            return model.model_validate(self.data, context=names)
        except ValidationError as error:
            raise self.refusal(*_problems(error.errors())) from None


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}  there is no such file. {_likely_file(path)}") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}  cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > LARGEST_FILE:
        raise BadInput(f"{path}  is larger than the limit of 1 MB. Is it the right file?")
    if re.match(rb"\s*(<\?xml|<svg|%PDF|\x89PNG)", raw):
        raise BadInput(f"{path}  is a picture, which cannot be read back. Give the .yaml or .json file instead.")
    if raw.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise BadInput(f"{path}  was saved by a word processor or a spreadsheet. Save it as plain text (UTF-8).")
    return parse_document(decoded(raw), str(path), is_json=path.suffix.lower() == ".json")


def _likely_file(path: Path) -> str:
    """Windows hides extensions, and Notepad adds one."""
    try:
        names = [other.name for other in path.parent.iterdir() if re.search(r"\.(ya?ml|json)", other.name.lower())]
    except OSError:
        names = []
    longer = sorted(name for name in names if name.lower().startswith(f"{path.name.lower()}."))
    likely = [name for name in longer or get_close_matches(path.name, names, cutoff=0.85) if name != path.name]
    return f'Did you mean "{path.parent / likely[0]}"?' if likely else "Check its name and its folder."


def decoded(raw: bytes) -> str:
    """As Windows programs save text, too."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def parse_document(text: str, name: str, is_json: bool = False) -> Document:
    if "\x00" in text:
        raise BadInput(f"{name}  is not a text file. Save it as plain text (UTF-8).")
    try:
        if is_json:
            json.loads(text or "null", parse_int=str)
            # JSON is YAML but for its tabs, and only the YAML reader knows lines and repeated keys.
            text = text.replace("\t", " ")
        root = YAML(typ="base", pure=True).compose(text.replace("\N{NO-BREAK SPACE}", " "))
        reader = _Reader(name)
        return Document(name, reader.plain(root, ()) if root else None, reader.lines)
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}:{error.lineno}  this is not valid JSON: {error.msg}.") from None
    except MarkedYAMLError as error:
        raise BadInput(_syntax_message(error, name, text)) from None
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise BadInput(f"{name}  is not YAML text: {str(error).splitlines()[0]}.") from None
    except RecursionError:
        raise BadInput(f"{name}  nests lists or keys more than {_DEEPEST} deep.") from None


def _syntax_message(error: MarkedYAMLError, name: str, text: str) -> str:
    # A bracket or a quote that is never closed is noticed later than where it was opened.
    unclosed = re.search("flow (mapping|sequence)|quoted|simple key", error.context or "")
    mark = (unclosed and error.context_mark) or error.problem_mark
    problem = error.problem or error.context or ""
    advice = "Check its brackets, commas and indentation, and that a space follows each colon and dash"
    if "\\t" in problem:
        advice = "Indent with spaces, not tabs"
    elif "another document" in problem:
        advice = "A file holds one document: take out the --- line, or move what follows to its own file"
    elif mark and re.search(r"\S +#|: [^\[{]*: ", "".join(text.splitlines()[mark.line : mark.line + 1])):
        advice += ". Put text that holds a # or a colon in quotes"
    return f"{name}{f':{mark.line + 1}' if mark else ''}  this line is not valid YAML ({problem}). {advice}."


class _Reader:
    """Turns nodes into plain data. Dates, octal numbers and the like stay the text that they were typed as."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: dict[Location, int] = {}

    def _refusal(self, node: Node, cause: str) -> BadInput:
        return BadInput(f"{self.name}:{node.start_mark.line + 1}  {cause}")

    def plain(self, node: Node, location: Location) -> Any:
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > _DEEPEST or len(self.lines) > _MOST_VALUES:
            raise self._refusal(node, f"this nests over {_DEEPEST} deep or unfolds into over {_MOST_VALUES} values.")
        if isinstance(node, ScalarNode):
            keys = [step for step in location if isinstance(step, str)]
            return _scalar(node, is_text=not _TEXT_KEYS.isdisjoint(keys[-1:]))
        if not isinstance(node, MappingNode):
            return [self.plain(item, (*location, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        spellings = set()
        for key_node, value in node.value:
            if not isinstance(key_node, ScalarNode):
                raise self._refusal(key_node, "a key must be a word. Is there a bracket too many?")
            if keyword(key := key_node.value.strip().lower()) in spellings:
                raise self._refusal(key_node, f'the key "{key}" is given twice. Keep one.')
            spellings.add(keyword(key))
            self.lines[(*location, key)] = key_node.start_mark.line + 1
            mapping[key] = self.plain(value, (*location, key))
        if isinstance(merged := mapping.get("<<"), dict):
            return {key: value for key, value in {**merged, **mapping}.items() if key != "<<"}
        return mapping


def _scalar(node: ScalarNode, is_text: bool) -> Any:
    text = node.value
    if node.style:
        # JSON writes a character beyond the first 65,536 as two escapes.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if text.lower() in ("", "~", "null"):
        return None
    if is_text:
        return text
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,30})", text):
        return int(text)
    if re.fullmatch(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]?\.inf|\.nan", text):
        return float(text.replace(".inf", "inf").replace(".nan", "nan"))
    return text


_EXPECTED = {
    "dict_type": "keys with values, such as {yellow: 7}",
    "model_type": "keys with values, in the form {key: value, key: value}",
    "tuple_type": "a list, in square brackets or with a dash before each line",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "finite_number": "a finite number",
}
_LIMITS = {
    "too_short": "list at least {min_length}",
    "too_long": "list at most {max_length}",
    "greater_than_equal": "it must be {ge:g} or more",
    "less_than_equal": "it must be {le:g} or less",
}


def _problems(errors: Iterable[ErrorDetails]) -> Iterable[Problem]:
    for error in errors:
        location, context = error["loc"], error.get("ctx", {})
        # What pydantic adds to a location, such as the name of a branch of a union, has a bracket or a capital.
        keys = [step for step in location if isinstance(step, str) and re.fullmatch("[a-z0-9_-]+", step)]
        key = keys[-1] if keys else "value"
        if isinstance(cause := context.get("error"), KeyProblem):
            yield (*location, cause.key), str(cause)
        elif error["type"] == "missing":
            yield location, f'the key "{key}" is missing. Add it.'
        elif error["type"] == "literal_error":
            yield location, unknown(key, error["input"], re.findall(r"[\w-]+(?=')|True", context["expected"]))
        elif error["type"] in _LIMITS:
            yield location, f"{key}: {_LIMITS[error['type']].format(**context)}."
        elif error["type"] in _EXPECTED:
            yield location, f"{key}: expected {_EXPECTED[error['type']]}."
        else:
            text = str(cause or error["msg"].replace("Input should", "it must").replace(" after validation", ""))
            text += "" if text.endswith((".", "?")) else "."
            yield location, text if text.startswith("no ") or not keys else f"{key}: {text}"
