"""The options of `generate` as a server that holds only what is kept, and the pieces that are still to be laid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ....constraints.errors import Impossible, unknown
from ....constraints.games.aetherium import operation as operations
from ....constraints.games.aetherium.checker import check_server
from ....constraints.games.aetherium.operation import MODEL, POSTS, SCHEMA, SIZES, Operation, size_of
from ....constraints.games.aetherium.server import Server, pylon_of
from ....constraints.model.game import Game
from ....constraints.model.pieces import Piece
from ....constraints.model.setup import all_measures
from ....constraints.words import keyword
from ....geometry.lengths import parse_size, split_pair
from ....scenarios.catalogue import load_game
from ....scenarios.games.options import ServerOptions
from ....scenarios.options import option
from ...request.table_request import kept_pieces, read_board, team_sizes


@dataclass(frozen=True)
class Slot:
    """A schema, and the node or pylon that it holds. One that is kept already has its `at`."""

    schema: Piece
    post: Piece | None


def blank_server(operation: Operation, seed: int, given: ServerOptions) -> Server:
    """Settle the options as a server that holds only what is kept."""
    game = load_game(operation.game)
    source: Server | None = given.source
    size = read_board(given.board, game, operation, source)
    with option("board"):
        size = operations.server_board((size.width, size.height))
        operations.named_squares(" ".join(operation.impassable), size)
    with option("impassable"):
        marked = operations.named_squares(" ".join(map(str, given.impassable)), size)
    programs = dict.fromkeys(operation.roles, operation.largest_program)
    if source:
        marked |= source.impassable
        programs = {role: source.largest_program.get(role, usual) for role, usual in programs.items()}
    if given.models is not None:
        programs = team_sizes(given.models, game, operation, None)
    overrides = _typed_measures(given.measures or {}, game, operation)
    in_use = all_measures(game, operation, {**(source.measures if source else {}), **overrides})
    kept = _kept(source, given.keep, operation, in_use) if source else ()
    options = given.recorded(
        board=[int(size.width), int(size.height)],
        models=list(programs.values()),
        measures=overrides,
        impassable=operations.block_names(marked),
        keep=[piece.id for piece in kept],
    )
    blank = Server(game=game, scenario=operation, board=size, pieces=kept, units=game.units, measures=in_use, seed=seed)
    return replace(blank, options=options, impassable=marked, largest_program=programs)


def _typed_measures(typed: Mapping[str, float | str], game: Game, operation: Operation) -> dict[str, int]:
    """Read `--set`. A size's name sets both of its sides at once: `large=5x4`."""
    measures = {}
    for name, value in typed.items():
        with option("measures", name):
            word = keyword(name)
            if word in SIZES and isinstance(sides := split_pair(str(value)), list):
                given = dict(zip((f"{word}-length", f"{word}-width"), sides, strict=True))
            elif word in game.measures:
                given = {word: value}
            else:
                raise ValueError(unknown("measure", name, [*SIZES, *game.measures]))
            if any(word.startswith(size) and schemas.shapes for size, schemas in operation.schemas.items()):
                raise ValueError("your scenario draws the shapes of these schemas. Change them there")
            for key, side in given.items():
                operations.check_measure(key, length := parse_size(side, game.units))
                measures[key] = int(length)
    return measures


def _kept(source: Server, keep: Sequence[str], operation: Operation, lengths: Mapping[str, float]) -> tuple[Piece, ...]:
    """Pick the kept pieces. A token keeps its pylon, and where there is no other ground, a model its schema."""
    if not operation.open_ground:
        source = source.settled(model.id for model in source.placed(MODEL))
    named = kept_pieces(source, keep or ["terrain"], operation, lengths)
    ids = [key for piece in named for key in (piece.id, pylon_of(piece)) if key]
    pieces = kept_pieces(source, ids, operation, lengths) if ids else ()
    return tuple(piece for piece in pieces if piece.kind == MODEL or not piece.reserve)


def slots_of(blank: Server) -> list[Slot]:
    """List the schemas with their posts. Raises Impossible where the kept pieces already break a rule."""
    errors = [(error.rule, error.message) for error in check_server(blank, 0, partial=True).errors]
    loose = [post for post in blank.placed(*POSTS) if not post.on_top_of]
    errors = errors or [("on-its-schema", f"{post.title} must be on top of a schema.") for post in loose]
    if errors:
        lines = ["It is impossible to keep those pieces on a legal server:", *(f"  {m} [{rule}]" for rule, m in errors)]
        raise Impossible("\n".join(lines), dict.fromkeys(rule for rule, _ in errors), "Keep fewer, or mend them first.")
    server, slots = blank, []
    for size, wanted in blank.operation.schemas.items():
        schemas = [schema for schema in blank.placed(SCHEMA) if size_of(schema.tags) == size]
        forms = [blank.operation.schema_form(size, index, blank.lengths) for index in range(wanted.count)]
        for schema in schemas:
            forms.remove(schema.form if schema.form in forms else forms[0])
        for form in forms:
            schemas.append(replace(server.new_piece(SCHEMA, size), form=form, tags=(size,)))
            server = server.with_pieces(schemas[-1:])
        for schema in schemas:
            post = next((post for post in blank.placed(*POSTS) if schema.id in post.on_top_of), None)
            if wanted.holds and not post:
                post = replace(server.new_piece(wanted.holds, wanted.holds), on_top_of=(schema.id,))
                server = server.with_pieces([post])
            slots.append(Slot(schema, post))
    return slots
