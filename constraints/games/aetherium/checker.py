"""The rules of a server, its verdict, and how it plays.

The order of the tokens in a file proves nothing, so no rule asks about it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ....geometry.squares import Square
from ...checking.checker import Verdict, record_findings, violations_of
from ...errors import Message, Position, Setting, Syntax
from ...model.pieces import Piece
from ...model.table import Tolerance
from ...rules.base import Finding, error_rule, fault, miscount, warning_rule
from ...words import counted, listed
from .operation import MODEL, NODE, POSTS, PYLON, SCHEMA, SIZES, size_of, size_words, snapped, square_names, stencil_of
from .server import Server, order_findings, pylon_of, side_to_place


def _layout_findings(server: Server, tolerance: Tolerance) -> Iterator[Finding]:
    """Check what lies on squares. A piece that is off the grid is told only that."""
    astray = [finding for piece in server.placed() for finding in _off_the_grid(piece, tolerance)]
    astray_ids = {finding.pieces[0] for finding in astray}
    pieces = [piece for piece in server.placed() if piece.id not in astray_ids]
    yield from _counts(server)
    yield from astray
    yield from _off_the_server(server, pieces)
    yield from _overlaps(server, [piece for piece in pieces if piece.kind == SCHEMA], "no-overlap", "overlaps")
    yield from _overlaps(server, [piece for piece in pieces if piece.kind in POSTS], "no-overlap", "overlaps")
    yield from _overlaps(server, [piece for piece in pieces if piece.kind == MODEL], "occupied", "stands with")
    yield from _find_off_schema(server, [piece for piece in pieces if astray_ids.isdisjoint(piece.on_top_of)])
    yield from _wrongly_held(server)
    yield from _on_impassable(server, pieces)
    yield from _find_cramped_pylons(server, [piece for piece in pieces if server.covers[piece.id] <= server.grid])
    yield from _cut_off(server)


def _counts(server: Server) -> Iterator[Finding]:
    operation, schemas = server.operation, server.placed(SCHEMA)
    for schema in schemas:
        if not size_of(schema.tags):
            text = f"{schema.title} needs exactly one of the tags {listed(SIZES)}."
            advice = Message(Setting("Write for example", "tags", ("large",)), ".")
            yield fault(error_rule("schemas"), [schema], text, advice)
    counts = {size: one.count for size, one in operation.schemas.items()}
    sized = {size: [schema for schema in schemas if size_of(schema.tags) == size] for size in SIZES}
    sets = [("schemas", f"{size} schema", sized[size], counts.get(size, 0)) for size in SIZES]
    sets += [(f"{kind}s", kind, server.placed(kind), operation.count(kind)) for kind in POSTS]
    for rule, noun, pieces, wanted in sets:
        if len(pieces) != wanted:
            text = f"The server has {counted(len(pieces), noun)} and must have {wanted}."
            yield miscount(error_rule(rule), pieces, text, len(pieces), wanted)


def _off_the_grid(piece: Piece, tolerance: Tolerance) -> Iterator[Finding]:
    rule, right = error_rule("on-the-grid"), snapped(piece)
    assert piece.at and right.at
    if not stencil_of(piece.form, piece.angle).whole:
        advice = "Give it a size in whole numbers, or an outline that follows the grid's lines."
        yield fault(rule, [piece], f"{piece.title} has a shape that is not made of whole squares.", advice)
    elif abs(piece.angle - right.angle) > tolerance.angle:
        text = f"{piece.title} is turned {piece.angle:g} degrees, and must lie along the grid."
        yield fault(rule, [piece], text, Message(Setting("Write", "angle", (f"{right.angle:g}",)), "."))
    elif (miss := math.dist(piece.at, right.at)) > tolerance.distance:
        at = "the origin of its outline" if piece.form.outline else "its centre"
        advice = Message(Syntax(f"Its at is {at}: write for example at: {Position(right.at)}.", "Drag it onto them."))
        yield Finding(rule, (piece.id,), f"{piece.title} does not lie on whole squares.", miss, 0.0, advice=advice)


def _off_the_server(server: Server, pieces: list[Piece]) -> Iterator[Finding]:
    for piece in pieces:
        if outside := server.covers[piece.id] - server.grid:
            (x, y), (width, height) = zip(*outside, strict=True), (server.board.width, server.board.height)
            moves = {"east": -min(x), "west": max(x) + 1 - width, "north": -min(y), "south": max(y) + 1 - height}
            advice = listed(f"{counted(int(steps), 'square')} {way}" for way, steps in moves.items() if steps > 0)
            extent = stencil_of(piece.form, piece.angle).size
            advice = f"Move it {advice}." if extent[0] <= width and extent[1] <= height else "It is too long to lie so."
            text = f"{piece.title} has {counted(len(outside), 'square')} off the {size_words(server.board)} server."
            yield fault(error_rule("on-the-server"), [piece], text, advice)


def _overlaps(server: Server, pieces: list[Piece], rule: str, verb: str) -> Iterator[Finding]:
    """Find each piece that shares a square with one that came before it."""
    first: dict[Square, Piece] = {}
    for piece in pieces:
        squares = sorted(server.covers[piece.id] & server.grid)
        for other in {first[square].id: first[square] for square in squares if square in first}.values():
            shared = server.first_square(server.covers[other.id].intersection(squares))
            text = f"{piece.title} {verb} {other.title} on {shared}."
            yield fault(error_rule(rule), [piece, other], text, "Move one of them.")
        first = dict.fromkeys(squares, piece) | first


def _find_off_schema(server: Server, pieces: list[Piece]) -> Iterator[Finding]:
    """Find the pieces that are not on the schema that they name, and the posts that name none."""
    rule = error_rule("on-its-schema")
    for piece in pieces:
        if piece.kind not in POSTS and not piece.on_top_of:
            continue
        under, squares = () if piece.kind == SCHEMA else server.schemas_under(piece), server.covers[piece.id]
        if piece.kind in POSTS:
            under = tuple(schema for schema in under if squares <= server.covers[schema])
        wrong = [server.by_id[other] for other in piece.on_top_of if other not in under]
        advice = "Move it onto a schema." if piece.kind in POSTS else ""
        advice = Message(Setting("Write", "on_top_of", under[:1]), ".") if under else advice
        if wrong and (piece.kind == SCHEMA or wrong[0].kind != SCHEMA):
            text = f"{piece.title} cannot be on top of {wrong[0].title}."
            advice = advice or Message(Syntax("Take on_top_of away.", "Drag it off."))
            yield fault(rule, [piece, wrong[0]], text, advice)
        elif wrong:
            text = f"{piece.title} ({server.where(piece)}) is not on {wrong[0].title} ({server.where(wrong[0])})."
            advice = advice or Message("Move it there", Syntax(", or take on_top_of away"), ".")
            yield fault(rule, [piece, wrong[0]], text, advice)
        elif not piece.on_top_of:
            yield fault(rule, [piece], f"{piece.title} must be on top of a schema.", advice, unfinished=not under)


def _wrongly_held(server: Server) -> Iterator[Finding]:
    """Find the schemas that hold a wrong post or too many. One that holds none shows in another finding."""
    rule, operation = error_rule("schema-holds"), server.operation
    assumed = "(Assumed: the scenario's schemas key says what each size holds.)"
    for schema in server.placed(SCHEMA):
        if not (size := size_of(schema.tags)):
            continue
        posts = [post for post in server.placed(*POSTS) if schema.id in post.on_top_of]
        for post in posts:
            if size not in (sizes := operation.holders(post.kind)) and sizes:
                text = f"{post.title} is on {schema.title}, which is {size}."
                yield fault(rule, [post, schema], text, f"Move it to a {listed(sizes, 'or')} schema. {assumed}")
        if len(held := [post for post in posts if size in operation.holders(post.kind)]) > 1:
            text = f"{schema.title} holds {listed(post.title for post in held)}, and must hold only one."
            advice = f"Move the rest to schemas that have none. {assumed}"
            yield miscount(rule, [*held[::-1], schema], text, len(held), 1, advice)


def _on_impassable(server: Server, pieces: list[Piece]) -> Iterator[Finding]:
    blocking = {s: post for post in server.placed(*POSTS) for s in server.covers[post.id]}
    for piece in pieces:
        squares = server.covers[piece.id] & server.grid
        if piece.kind in POSTS and (marked := squares & server.marked):
            text = f"{piece.title} stands on {server.first_square(marked)}, which is marked impassable."
            yield fault(warning_rule("impassable"), [piece], text, "Move it, or take the mark away.")
        if piece.kind == MODEL and (barred := squares - server.passable):
            post = blocking.get(min(barred))
            why = f"{post.title} is there" if post else "it is outside every schema"
            why = "it is marked so" if min(barred) in server.marked else why
            text = f"{piece.title} stands on {square_names(barred)[0]}, which is impassable: {why}."
            yield fault(error_rule("impassable"), [piece, *filter(None, [post])], text, "Move it to a free square.")


def _find_cramped_pylons(server: Server, pieces: list[Piece]) -> Iterator[Finding]:
    rule, needed = warning_rule("room-to-enter"), server.room_needed
    for pylon in pieces:
        if pylon.kind == PYLON and (room := len(server.entry_squares(pylon))) < needed:
            has = f"{pylon.title} has {counted(room, 'free square')} next to it"
            text = f"{has}, so the largest program, of {counted(needed, 'model')}, cannot enter there."
            advice = "Make room, or give the true size as largest_program."
            if len(server.next_to(pylon) & server.passable) >= needed:
                advice = "There will be room when the models next to it have moved away."
            unfinished = not server.operation.open_ground  # a further schema may bring more ground
            yield replace(miscount(rule, [pylon], text, room, needed, advice), unfinished=unfinished)


def _cut_off(server: Server) -> Iterator[Finding]:
    for post in server.cut_off:
        if server.covers[post.id] <= server.grid:
            text = f"{post.title} is cut off: no model can walk between it and the other nodes and pylons."
            unfinished = not server.operation.open_ground
            yield fault(warning_rule("cut-off"), [post], text, "Move it, or open a way to it.", unfinished)


def _token_findings(server: Server) -> Iterator[Finding]:
    wanted = len(server.operation.symbols)
    for side in server.scenario.roles:
        if len(tokens := server.tokens(side)) != wanted:
            has = f"The {side} player has put down {counted(len(tokens), 'deployment token')}"
            yield miscount(error_rule("tokens"), tokens, f"{has} and must put down {wanted}.", len(tokens), wanted)
        yield from _one_at_each_pylon(server, side)
        yield from _symbols(server, side)


def _one_at_each_pylon(server: Server, side: str) -> Iterator[Finding]:
    rule, pylons = error_rule("token-at-each-pylon"), server.placed(PYLON)
    for token in server.tokens(side):
        other = server.by_id.get(pylon_of(token) or "")
        if other is None or other not in pylons:
            text = f"{token.title} is beside {pylon_of(token)}, which is no pylon on the server."
            yield fault(rule, [token], text, "Put it beside one.", unfinished=not other or other.kind == PYLON)
    for pylon in pylons:
        tokens = server.tokens_at(pylon, side)
        if len(tokens) != 1 and server.tokens(side):
            text = f"{pylon.title} has {counted(len(tokens), 'token')} of the {side} player and must have 1."
            one_more = Message(Syntax("Give one beside:", "Put one beside"), f" {pylon.id}.")
            advice = "Move the rest to pylons that have none." if tokens else one_more
            yield miscount(rule, [*tokens[::-1], pylon], text, len(tokens), 1, advice)


def _symbols(server: Server, side: str) -> Iterator[Finding]:
    operation, tokens = server.operation, server.tokens(side)
    shown = {token.id: operation.symbol(token.value) for token in tokens if token.value is not None}
    spare = listed(server.spare_symbols(side), "or")
    advice = Message(Syntax("Write value:", "Its symbol may be"), f" {spare}.") if spare else "Take one token away."
    for token in tokens:
        if token.value is None:
            text = f"{token.title} is still face down, so no program can enter by it."
            yield fault(warning_rule("symbols"), [token], text, advice, unfinished=True)
        elif not shown[token.id]:
            text = f"{token.title} shows {token.value}, which is not on the die."
            assumed = "(Assumed: the scenario's die key has the symbols.)"
            yield fault(error_rule("symbols"), [token], text, f"{advice} {assumed}")
    for symbol in operation.symbols:
        if len(alike := [token for token in tokens if shown.get(token.id) == symbol]) > 1:
            text = f"{listed(token.id for token in alike)} each show {symbol}, and a player's symbols must all differ."
            yield miscount(error_rule("symbols"), alike[::-1], text, len(alike), 1, advice)


@dataclass(frozen=True)
class ServerVerdict(Verdict):
    server: Server = field(repr=False, compare=False, kw_only=True)

    def report(self) -> dict[str, Any]:
        return play_of(self.server)


def check_server(server: Server, tolerance: float | None = None, partial: bool = False) -> ServerVerdict:
    """Check a server. `tolerance` is how far off its squares a piece may be, in squares."""
    table = replace(server.table(), tolerance=server.game.tolerance.scaled_to(tolerance))
    findings = [*_layout_findings(server, table.tolerance), *_token_findings(server), *record_findings(server, table)]
    partial = partial or bool(server.players_place and side_to_place(server))
    findings += order_findings(server) if partial else ()
    return ServerVerdict(violations_of(findings, table, partial), table, server=server)


def play_of(server: Server) -> dict[str, Any]:
    """Work out each pylon's free squares, and the steps from the best of them to stand next to each node.

    Steps are None where there is no way. `cut_off` has the ids of nodes and pylons.
    """
    walks, pylons = {node.id: server.steps_to(node) for node in server.placed(NODE)}, {}
    for pylon in server.placed(PYLON):
        starts = server.next_to(pylon)
        steps = {node: min((walk[s] for s in starts if s in walk), default=None) for node, walk in walks.items()}
        pylons[pylon.id] = {"room": len(server.entry_squares(pylon)), "steps": steps}
    return {"pylons": pylons, "cut_off": [post.id for post in server.cut_off]}


def nearest_walks(play: dict[str, Any]) -> list[int]:
    """List the steps from each pylon to its nearest node, for those that have a way to one."""
    walks = ([steps for steps in pylon["steps"].values() if steps is not None] for pylon in play["pylons"].values())
    return [min(steps) for steps in walks if steps]
