"""Where the program remembers things for this user."""

import os
from pathlib import Path

import typer


def settings_folder() -> Path:
    """Return the folder, which may not exist yet."""
    return Path(os.environ.get("BATTLESPACE_HOME") or typer.get_app_dir("battlespace"))
