"""YAML or JSON text as plain data that remembers its lines, and validation that reports by file and line."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ...constraints.errors import BadFile, BadInput, Key, Message, Syntax, text_of, unknown
from ...constraints.limits import DEEPEST, LARGEST_FILE
from ...constraints.schema import KeyProblem, Names
from .encoding import decode, word_encodings
from .workbook import is_workbook, workbook_text
from .yaml import Location, read_yaml

FORMAT = 1
_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".tab")
_READABLE = re.compile(r"(?i)\.(ya?ml|json|[ct]sv|xlsx|ods)")
_MOST_SHOWN, _MOST_COUNTED = 12, 1000

Model = TypeVar("Model", bound=BaseModel)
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
        """Find the line of a value, or of the nearest thing round it. Steps that a short form left out are skipped."""
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        return self.lines.get(found)

    def refusal(self, *problems: Problem) -> BadFile:
        by_line = sorted({(self.line(location) or 0, cause): None for location, cause in problems}, key=lambda p: p[0])
        messages = [f"{self.name}{f':{line}' if line else ''}  {cause}" for line, cause in by_line]
        if len(messages) > _MOST_SHOWN:
            more = len(messages) - _MOST_SHOWN if len(problems) < _MOST_COUNTED else "many"
            messages[_MOST_SHOWN:] = [f"...and {more} more."]
        return BadFile("\n".join(messages), (cause for _, cause in by_line))

    def refuse_any(self, problems: Iterable[Problem]) -> None:
        """Raise the refusal of these problems, if there are any."""
        if found := list(problems):
            raise self.refusal(*found)

    def require_keys(self, what: str, example: str) -> dict[str, Any]:
        """Return the top-level mapping, if this version can read it."""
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
            raise self.refusal(*_problems(error.errors(include_url=False)[:_MOST_COUNTED])) from None


def unknown_among(location: Location, what: str, names: Iterable[str], known: Collection[str]) -> list[Problem]:
    """Make a problem of each of these names that is not known."""
    return [(location, unknown(what, name, known)) for name in names if name not in known]


def read_document(path: Path) -> Document:
    """Read a YAML or JSON file as plain data that remembers its lines."""
    text = read_text(path)
    if path.suffix.lower() in _SPREADSHEET_SUFFIXES or is_workbook(path):
        raise BadInput(f"{path}  is a spreadsheet's file, which can hold only a table, a kit or a team. Use YAML.")
    return parse_document(text, str(path), is_json_file(path))


def is_json_file(path: Path) -> bool:
    """Whether a file's name is that of JSON."""
    return path.suffix.lower() == ".json"


def is_spreadsheet(path: Path, text: str = "") -> bool:
    """Whether a file is CSV, TSV or a workbook. Notepad and spreadsheets both use .txt, so there the text decides."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in _SPREADSHEET_SUFFIXES or is_workbook(path)
    yaml_line = r"(?i)^ {0,9}\W?(pieces|models)\W? ?:|\A\s{0,99}\{"
    return not re.search(r"\.(ya?ml|json)\.", path.name.lower()) and not re.search(yaml_line, text, re.MULTILINE)


def read_text(path: Path) -> str:
    """Read a file as text, and a workbook as TSV."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}  there is no such file. {_likely_file(path)}") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}  cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > LARGEST_FILE:
        raise BadInput(f"{path}  is larger than the limit of {LARGEST_FILE / 1e6:g} MB. Is it the right file?")
    if is_workbook(path):
        return workbook_text(raw, str(path))
    if re.match(rb"(?s)\s*(<\?xml.{0,500}<svg|<svg|%PDF|\x89PNG)", raw):
        raise BadInput(f"{path}  is a picture, which cannot be read back. Give the .yaml or .json file instead.")
    if re.match(rb"(\xef\xbb\xbf)?\s*<[?!a-zA-Z]", raw) or path.suffix.lower() in (".rosz", ".zip", ".numbers"):
        raise BadInput(f"{path}  is not a kind of file that Battlespace reads. Use YAML, JSON, CSV, .xlsx or .ods.")
    if raw.startswith((b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        advice = "Save the sheet as .xlsx, .ods or CSV, or the document as plain text (UTF-8)"
        raise BadInput(f"{path}  is a workbook or a word processor's document, not text. {advice}.")
    if (text := decode(raw, str(path))) is None or "\x00" in text:
        raise BadInput(f"{path}  is not a text file in {word_encodings()}. Save it as plain text (UTF-8).")
    return text


def _likely_file(path: Path) -> str:
    """Suggest the file that may have been meant. Windows hides extensions, and Notepad adds one."""
    try:
        names = [other.name for other in path.parent.iterdir() if _READABLE.search(other.name)]
    except OSError:
        names = []
    longer = sorted(name for name in names if name.lower().startswith(f"{path.name.lower()}."))
    likely = [name for name in longer or get_close_matches(path.name, names, cutoff=0.85) if name != path.name]
    return f'Did you mean "{path.parent / likely[0]}"?' if likely else "Check its name and its folder."


def parse_document(text: str, name: str, is_json: bool = False) -> Document:
    """Parse YAML or JSON text. `name` is what errors call it."""
    if "\x00" in text:
        raise BadInput(f"{name}  is not a text file. Save it as plain text (UTF-8).")
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if is_json:
        try:
            json.loads(text.rstrip() or "null", parse_int=str)
        except json.JSONDecodeError as error:
            raise BadInput(f"{name}:{error.lineno}  this is not valid JSON: {error.msg}.") from None
        except RecursionError:
            raise BadInput(f"{name}  nests lists or keys more than {DEEPEST} deep, which is the limit.") from None
        # JSON is YAML but for its tabs, and only the YAML reader knows lines and repeated keys.
        text = text.replace("\t", " ")
    return Document(name, *read_yaml(text, name))


@cache
def data_document(path: Path) -> Document:
    """Read a file that comes with the program, once."""
    return parse_document(path.read_text(encoding="utf-8"), str(path))


def _problems(errors: Iterable[ErrorDetails]) -> Iterable[Problem]:
    words = data_document(Path(__file__).with_name("complaints.yaml")).data
    for error in errors:
        location, context = error["loc"], error.get("ctx", {})
        # What pydantic adds to a location, such as the name of a branch of a union, has a bracket or a capital.
        keys = [step for step in location if isinstance(step, str) and re.fullmatch("[a-z0-9_-]+", step)]
        key = keys[-1] if keys else "value"
        if isinstance(cause := context.get("error"), KeyProblem):
            yield (*location, cause.key), str(cause)
        elif error["type"] == "missing":
            yield location, Message(Syntax(f'the key "{key}" is missing. Add it.', f"a {key} is missing. Fill it in."))
        elif error["type"] == "literal_error":
            yield location, unknown(key, error["input"], re.findall(r"[\w-]+(?=')|True", context["expected"]))
        elif error["type"] in words["limits"]:
            yield location, Message(Key(key), f"{words['limits'][error['type']].format(**context)}.")
        elif error["type"] in words["expected"]:
            yield location, Message(Key(key), f"expected {words['expected'][error['type']]}.")
        else:
            usual = error["msg"].replace("Input should", "it must").replace(" after validation", "")
            text = text_of(cause) if cause else usual
            text = Message(text, "" if text.endswith((".", "?")) else ".")
            yield location, text if text.startswith("no ") or not keys else Message(Key(key), text)
