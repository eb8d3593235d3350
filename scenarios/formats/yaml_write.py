"""Plain data as YAML or JSON text, and text onto the disk without ever leaving half a file."""

import contextlib
import io
import json
import os
import re
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import SingleQuotedScalarString

from ...constraints.errors import BadInput
from ...constraints.limits import LARGEST_FILE

# Some readers of YAML take these words for constants, and between braces ? and : can start a key or a value.
_NEEDS_QUOTES = re.compile("y|n|yes|no|on|off|true|false|null|[?:].*", re.IGNORECASE)
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 _.()-]*(?<! )")


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def yaml_text(data: Mapping[str, Any], comment: str) -> str:
    """One piece a line, as people type them."""
    return "".join(f"{line}\n" for line in (*(f"# {line}" for line in comment.splitlines()), *_block(data, "")))


def _block(data: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in data.items():
        start = f"{indent}{_scalar(key, in_flow=False)}:"
        if not isinstance(value, Mapping | list | tuple):
            yield f"{start} {_scalar(value, in_flow=False)}".rstrip(" ")
        elif not _lists_mappings(value) and len(json.dumps(value)) <= 100:
            yield f"{start} {flow_text(value)}"
        elif isinstance(value, Mapping):
            yield from (start, *_block(value, f"{indent}  "))
        else:
            yield from (start, *(f"{indent}  - {flow_text(item, in_flow=False)}" for item in value))


def flow_text(value: Any, in_flow: bool = True) -> str:
    """YAML on one line, with brackets."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_scalar(key, True)}: {flow_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(flow_text, value))}]"
    return _scalar(value, in_flow) or "null"


def _scalar(value: Any, in_flow: bool) -> str:
    """The library is slow, so it is asked only about what may need quotes."""
    if value is None:
        return ""
    if isinstance(value, bool | int | float):
        return str(value).lower().replace("inf", ".inf").replace("nan", ".nan")
    if _NEEDS_QUOTES.fullmatch(value):
        value = SingleQuotedScalarString(value)
    elif _PLAIN.fullmatch(value):
        return value
    yaml, stream = YAML(), io.StringIO()
    yaml.width, yaml.default_flow_style = LARGEST_FILE, in_flow
    yaml.dump([value], stream)
    return stream.getvalue()[1:-2] if in_flow else stream.getvalue()[2:-1]


def _lists_mappings(value: Any) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Each is written in full beside its target before any target is replaced."""
    drafts: dict[Path, Path] = {}
    path = None
    try:
        for path, content in contents.items():
            target = path.resolve()
            if target.exists() and not target.is_file():
                raise BadInput(f"{path}  is a folder or a device, not a file. Choose another name.")
            # Renaming would replace even a file that its owner has protected.
            if target.exists() and not os.access(target, os.W_OK):
                raise BadInput(f"{path}  cannot be written: it is read-only. Choose another name.")
            drafts[path] = target.with_name(f".battlespace-{secrets.token_hex(6)}.tmp")
            with drafts[path].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, drafts[path])
        with _uninterrupted():
            for path, draft in drafts.items():
                draft.replace(path.resolve())
    except FileNotFoundError:
        raise BadInput(f"{path}  cannot be written: its folder does not exist. Make the folder first.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path}  cannot be written: {getattr(error, 'strerror', error)}.") from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the moment that the renaming takes, so that files which belong together are never a mix."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            signal.raise_signal(signal.SIGINT)


def safe_name(text: str) -> str:
    """A file name made of a user's text, which can lead into no other folder."""
    return re.sub(r"[^\w]+", "-", text).strip("-")[:60] or "table"
