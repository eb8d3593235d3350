"""What a user owns in each game: terrain, the lengths of their tools, teams and scenarios."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter
from typing_extensions import TypedDict

from ...constraints.errors import BadInput
from ...constraints.model.game import Game, Measure
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...geometry.lengths import BY, in_unit, parse_size
from ...geometry.tape import TAPES
from ...scenarios.formats.document import read_document
from ...scenarios.formats.encoding import notes_to
from ...scenarios.formats.files import safe_name, write_files
from ...scenarios.kit_file import find_kit, kit_data
from ...scenarios.options import option
from ...scenarios.scenario_file import own_scenario
from ..registry import editing_for
from ..settings import settings_folder
from .fields import LOOKS, TICKED, Data, Options, as_list, as_scores, as_text, cause_words, key_at_fault, words_for
from .game_editing import Column, Row


class OwnTeam(BaseModel, extra="forbid"):
    """A team, as the rows of its form. `data` is what its file held, for whatever the form has no column for."""

    name: str
    rows: list[Row] = Field(default_factory=list)
    data: dict[str, Any] = Field(default_factory=dict)


class Owned(BaseModel, extra="forbid"):
    """What a user owns in one game, as they typed it."""

    kit: list[Row] = Field(default_factory=list)
    measures: dict[str, str] = Field(default_factory=dict)
    teams: list[OwnTeam] = Field(default_factory=list)


class KitRows(TypedDict):
    """A kit as the form has it, with the reader's remarks, such as that a column was passed over."""

    rows: list[Row]
    measures: dict[str, str]
    notes: list[str]


class Belongings(TypedDict):
    """What the user owns in a game, and what its forms offer."""

    owned: Owned
    words: list[str]
    looks: Options
    hasHeights: bool
    lengths: list[Column]
    teamColumns: list[Column]
    keptIn: str


_BY_GAME = TypeAdapter(dict[str, Owned])
_COLUMN_OF = {"diameter": "size", "outline": "size", "count": "how many"}


def owned_file() -> Path:
    """Return the file that holds what the user owns."""
    return settings_folder() / "owned.json"


def _all_owned() -> dict[str, Owned]:
    if not (path := owned_file()).exists():
        return {}
    try:
        return _BY_GAME.validate_json(path.read_text("utf-8-sig"))
    except (OSError, ValueError):
        raise BadInput(f"{path}  should list what you own, but cannot be read. Mend it, or delete it.") from None


def recall(game: Game) -> Owned:
    """Return what the user owns in a game."""
    return _all_owned().get(game.id, Owned())


def belongings(game: Game) -> Belongings:
    """Fill the forms of what the user owns in a game."""
    usual = {name: f"{in_unit(band.length, game.units, 2):g}" for name, band in bands_of(game).items()}
    return {
        "owned": recall(game),
        "words": game.kind_words("terrain", offered=True),
        "looks": LOOKS,
        "hasHeights": game.has_heights,
        "lengths": [Column(name, game.measures[name].called or name, hint) for name, hint in usual.items()],
        "teamColumns": list(editing_for(game).team_columns),
        "keptIn": str(owned_file()),
    }


def remember(game: Game, owned: Owned) -> None:
    """Keep what was typed, less blank rows of terrain, once all of it is found usable."""
    teams = [team.model_copy(update={"rows": _trim_cells(team.rows)}) for team in owned.teams]
    measures = {name: typed for name, typed in owned.measures.items() if typed.strip()}
    owned = Owned(kit=[row for row in _trim_cells(owned.kit) if row], measures=measures, teams=teams)
    lengths = {}
    for name, typed in measures.items():
        if name not in game.measures:
            raise BadInput(f"{game.name} has no such length.")
        with about(words_for(name)), option("measures"):
            lengths[name] = parse_size(typed, game.units)
    if fault := game.find_band_fault(lengths):
        raise BadInput(f"{fault}.")
    for number, row in enumerate(owned.kit, 1):
        with about(f"Terrain, row {number}"):
            find_kit(own_kit([row], game), game, game.lengths)
    for team in teams:
        if nameless := [number for number, row in enumerate(team.rows, 1) if "name" not in row]:
            raise BadInput(f"{team.name or 'A team'}, row {nameless[0]}: a name is missing. Fill it in, or remove it.")
        with about(team.name or "A team"):
            own_team(team, game)
    everything = _all_owned() | {game.id: owned}
    try:
        owned_file().parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{owned_file()}  cannot be written: {error.strerror}.") from None
    write_files({owned_file(): _BY_GAME.dump_json(everything, indent=1)})


def _trim_cells(rows: Sequence[Row]) -> list[Row]:
    return [{key: cell.strip() for key, cell in row.items() if cell.strip()} for row in rows]


def with_own_lengths(setup: Setup) -> Setup:
    """Give a table that names none of the bands the lengths that the user has measured."""
    if not (bands := bands_of(setup.game).keys()) or not bands.isdisjoint(setup.measures):
        return setup
    own = {name: typed for name, typed in recall(setup.game).measures.items() if name in bands}
    lengths = {name: parse_size(typed, setup.game.units) for name, typed in own.items()}
    measured = replace(setup, measures={**setup.measures, **lengths})
    return setup if setup.game.find_band_fault(measured.lengths) else measured


@contextmanager
def about(what: str) -> Iterator[None]:
    """Say which part of the form an error is about, in place of the name of a file that there is not."""
    try:
        yield
    except BadInput as error:
        column = f"{_COLUMN_OF.get(key, key)}: " if (key := key_at_fault(error)) else ""
        raise BadInput(f"{what}: {column}{cause_words(error)}") from None


def bands_of(game: Game) -> dict[str, Measure]:
    """Return the lengths that players know by name and measure for themselves, such as the Limiter's bands."""
    return {name: band for name, band in game.measures.items() if band.called and band.standing == "assumed"}


def addable_to(setup: Setup) -> list[Piece]:
    """List what the page may add to a table. The user's own terrain comes before any other."""
    usual, own = editing_for(setup.game).addable_pieces(setup), []
    with suppress(BadInput):  # a table is worth editing even if the list is spoilt
        rows = recall(setup.game).kit
        own = find_kit(own_kit(rows, setup.game), setup.game, setup.lengths).pieces if rows else []
    own = [replace(piece, form=piece.form.rounded(TAPES[setup.units].round_size)) for piece in own]
    return sorted(dict.fromkeys([*own, *usual]), key=lambda piece: piece.is_a("terrain"))


def piece_in(row: Row, game: Game) -> Piece:
    """Read the piece that a row of terrain describes."""
    with about("This piece"):
        return find_kit(own_kit(_trim_cells([row]), game), game, game.lengths).pieces[0]


def own_kit(rows: Sequence[Row], game: Game) -> Data:
    """Turn the form's rows into the data of a kit file."""
    return {"name": "your own terrain", "units": game.units, "pieces": [_kit_entry(row) for row in rows]}


def _kit_entry(row: Row) -> Data:
    entry: Data = dict(row)
    size = entry.pop("size", "")
    if ";" in size:
        entry["outline"] = [as_list(corner) for corner in size.split(";")]
    elif size:
        entry["size" if re.search(BY, size) else "diameter"] = size
    return entry | {"floors": as_list(row.get("floors", "")), "always": "always" in row}


def _kit_row(entry: Mapping[str, Any]) -> Row:
    row = {key: as_text(entry[key]) for key in ("kind", "name", "look", "count", "height", "floors") if key in entry}
    size = "; ".join(map(as_text, entry.get("outline", ()))) or "x".join(map(as_text, entry.get("size", ())))
    return row | {"size": size or as_text(entry["diameter"]), "always": TICKED if entry.get("always") else ""}


def own_team(team: OwnTeam, game: Game) -> Data:
    """Turn a team's form into the data of its file."""
    editing = editing_for(game)
    models = [{key: as_scores(cell) if key == "skills" else cell for key, cell in row.items()} for row in team.rows]
    typed = {"name": team.name, "models": models} if editing.team_columns else {}
    return editing.read_team(team.data | typed, game)


def kit_rows(source: Path | str, game: Game, notes: list[str]) -> KitRows:
    """Read a kit file, or a built-in kit, as the rows and the lengths of the form."""
    data = kit_data(find_kit(source, game, game.lengths), game.units)
    measures = {name: as_text(length) for name, length in data.get("measures", {}).items()}
    return {"rows": [_kit_row(entry) for entry in data["pieces"]], "measures": measures, "notes": notes}


def team_in(path: Path, game: Game) -> OwnTeam:
    """Read a team's file into the form's rows."""
    editing = editing_for(game)
    data = editing.read_team(path, game)
    models = data["models"] if editing.team_columns else []
    rows = [{key: as_text(value) for key, value in model.items()} for model in models]
    return OwnTeam(name=data.get("name") or path.stem, rows=rows, data=data)


@contextmanager
def picked_file(name: str, content: bytes) -> Iterator[tuple[Path, list[str]]]:
    """Put a file from the browser where the usual readers can have it. Their notes and errors use its own name."""
    notes: list[str] = []
    with TemporaryDirectory() as folder, notes_to(lambda note: notes.append(note.replace(str(path), name))):
        path = Path(folder) / f"{safe_name(Path(name).stem)}.{safe_name(Path(name).suffix)}"
        path.write_bytes(content)
        try:
            yield path, notes
        except BadInput as error:
            raise BadInput(error.reason.replace(str(path), name)) from None


def key_of(scenario: Scenario) -> str:
    """Name a scenario for the page. One of the user's own may have the id of a built-in one."""
    return f"own {scenario.id}" if scenario.authorship else scenario.id


def scenario_in(path: Path) -> Scenario | None:
    """Read a file that holds a scenario. For any other, return None, and leave it to the reader of tables."""
    try:
        document = read_document(path) if path.is_file() else None
    except (BadInput, OSError):
        return None
    keys = document.data if document and isinstance(document.data, dict) else {}
    return own_scenario(document, path.parent) if document and "roles" in keys and "scenario" not in keys else None
