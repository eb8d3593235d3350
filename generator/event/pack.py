"""Making an event's whole pack on all cores, and writing it only when all of it is made."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import repeat
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...geometry.zones import Board
from ...output.pages.event_lists import as_text, packing_list, summary
from ...output.pages.layout import paper_called
from ...output.pages.pdf import pdf_of
from ...output.pages.text_pages import text_pages
from ...scenarios.catalogue import DEFAULT_GAME, load_game
from ...scenarios.event_file import Event
from ...scenarios.formats.document import Document
from ...scenarios.formats.files import write_files
from ...scenarios.registry import all_options
from ...scenarios.scenario_file import RANDOM, find_scenario
from ...scenarios.setups.read import setup_from
from ...scenarios.setups.write import setup_text
from ..process_pool import Progress, workers
from ..request.table_request import dice, roll_mission
from .maps import Made, Order, draw_sheet, make_map

SHEETS = "sheets.pdf"


def steps_in(event: Event) -> int:
    """Count the steps of progress: one for each map, one for each sheet, and one for the PDF."""
    return len(event.rounds) * (len(_map_names(event)) + event.typed.tables) + 1


def make_pack(event: Event, seed: int, step: Progress) -> dict[str, bytes]:
    """Make each file of the pack. A map hangs only on the seed, its round and its own table's earlier rounds."""
    typed, names = event.typed, _map_names(event)
    with workers() as pool:
        rounds = _make_maps(event, seed, pool, step)
        sheets = [
            (made[(table - 1) % len(made)].setup, f"{typed.name} · Round {number} · Table {table}")
            for number, made in enumerate(rounds, 1)
            for table in range(1, typed.tables + 1)
        ]
        pages = []
        for drawn in pool.map(draw_sheet, *zip(*sheets, strict=True), repeat(typed.paper), repeat(typed.briefings)):
            pages += drawn
            step()
    setups = [[setup_from(Document(typed.name, one.setup)) for one in made] for made in rounds]
    lists = {
        "packing-list": packing_list(setups, [one.box for one in rounds[-1]], typed.tables),
        "summary": summary(setups, [[one.report for one in made] for made in rounds]),
    }
    for name, listings in lists.items():
        pages += text_pages(f"{typed.name}: {name.replace('-', ' ')}", paper_called(typed.paper), listings)
    files = {SHEETS: pdf_of(pages, typed.name)}
    step()
    files |= {f"{name}.txt": as_text(typed.name, listings).encode() for name, listings in lists.items()}
    return files | dict(_setup_files(setups, names))


def _map_names(event: Event) -> list[str]:
    return [f"-table-{n:02}" for n in range(1, event.typed.tables + 1)] if event.typed.maps == "per-table" else [""]


def _setup_files(setups: list[list[Setup]], names: list[str]) -> Iterator[tuple[str, bytes]]:
    for number, row in enumerate(setups, 1):
        for name, setup in zip(names, row, strict=True):
            yield f"round-{number}{name}.yaml", setup_text(setup).encode()


def _make_maps(event: Event, seed: int, pool: Executor, step: Progress) -> list[list[Made]]:
    typed, rounds = event.typed, []
    scenarios = [
        roll_mission(_seed(seed, "mission", number), typed.eb).id if name == RANDOM else name
        for number, name in enumerate(event.rounds, 1)
    ]
    options, boxes = _options(event, scenarios), [Counter() for _ in _map_names(event)]
    for number, scenario in enumerate(scenarios, 1):
        orders = [
            Order(
                f"{typed.name} · Round {number}{f' · Table {table}' if typed.maps == 'per-table' else ''}",
                scenario,
                {**options, "seed": _seed(seed, number, table)},
                box,
            )
            for table, box in enumerate(boxes, 1)
        ]
        rounds.append([])
        for made in pool.map(make_map, orders):
            rounds[-1].append(made)
            step()
        boxes = [made.box for made in rounds[-1]]
    return rounds


def _seed(seed: int, *purpose: object) -> int:
    return int(dice(seed, "event", *purpose).integers(10**9))


def _options(event: Event, names: list[str | Path]) -> dict[str, Any]:
    """Return the options of every round: one kit, and secrets blank, since both players read the same sheet."""
    typed, game, scenarios = event.typed, load_game(DEFAULT_GAME), [find_scenario(name) for name in names]
    largest = max((typed.board or scenario.board or game.board for scenario in scenarios), key=lambda b: b[0] * b[1])
    kit = event.kit or game.kit_for(Board(*largest), next((s.kit for s in scenarios if s.kit), None))
    given = {name: value for name, value in typed if name in all_options() and value is not None}
    return {**given, "kit": kit, "secrets": "blank"}


def require_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made, before any work is wasted."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}  is a file. Give -o the name of a folder.")
    if not folder.exists() and not folder.absolute().parent.is_dir():
        raise BadInput(f"{folder}  cannot be made: {folder.parent} does not exist. Make that folder first.")


def write_pack(files: dict[str, bytes], folder: Path) -> None:
    """Write the pack. A new folder appears whole; in an old one, only the pack's files are replaced, together."""
    if folder.exists():
        write_files({folder / name: content for name, content in files.items()})
        return
    try:
        with tempfile.TemporaryDirectory(prefix=".battlespace-", dir=folder.absolute().parent) as scratch:
            (draft := Path(scratch, "pack")).mkdir()
            write_files({draft / name: content for name, content in files.items()})
            draft.rename(folder)
    except OSError as error:
        raise BadInput(f"{folder}  cannot be made: {error.strerror}.") from None
