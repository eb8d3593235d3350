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
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import SingleQuotedScalarString

from ..constraints.errors import BadInput

# Some readers of YAML take these words for constants, and between braces ? and : can start a key or a value.
_NEEDS_QUOTES = re.compile("y|n|yes|no|on|off|true|false|null|[?:].*", re.IGNORECASE)


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def yaml_text(data: Mapping[str, Any], comment: str) -> str:
    """One piece a line, as people type them."""
    yaml, stream = YAML(), io.StringIO()
    yaml.width = 100_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_styled(data, 0), stream)
    return "".join(f"# {line}\n" for line in comment.splitlines()) + stream.getvalue()


def _styled(value: Any, depth: int, in_list: bool = False) -> Any:
    if isinstance(value, Mapping):
        styled = CommentedMap((key, _styled(item, depth + 1, in_list)) for key, item in value.items())
    elif isinstance(value, list | tuple):
        styled = CommentedSeq(_styled(item, depth + 1, in_list=True) for item in value)
    else:
        ambiguous = isinstance(value, str) and _NEEDS_QUOTES.fullmatch(value)
        return SingleQuotedScalarString(value) if ambiguous else value
    if in_list or (depth > 0 and len(json.dumps(value)) <= 100 and not _lists_mappings(value)):
        styled.fa.set_flow_style()
    return styled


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
