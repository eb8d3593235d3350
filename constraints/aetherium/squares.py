"""The squares of a server: their names, their neighbours, and walks across them."""

import re
from collections.abc import Collection, Iterable
from itertools import product
from string import ascii_uppercase

from ...geometry.shapes import Point
from ...geometry.zones import Board

Square = tuple[int, int]  # its south-west corner
Squares = frozenset[Square]

LARGEST_SERVER = 60  # beyond this a sheet has no room to name the squares
SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
STEPS = {4: SIDEWAYS, 8: (*SIDEWAYS, (1, 1), (1, -1), (-1, -1), (-1, 1))}

_NAME = r"([A-Z]{1,2})([1-9][0-9]{0,2})"
_BLOCK = re.compile(rf"{_NAME}(?:[-:]{_NAME})?")


def column_name(x: int) -> str:
    """`A` to `Z`, then `AA`. In small letters, l7 would be read as 17."""
    return (ascii_uppercase[x // 26 - 1] if x >= 26 else "") + ascii_uppercase[x % 26]


def square_name(square: Square) -> str:
    """`A1` is the south-west one. Letters run east and numbers north."""
    return f"{column_name(square[0])}{square[1] + 1}"


def square_names(squares: Iterable[Square]) -> list[str]:
    return [square_name(square) for square in sorted(squares)]


def block_names(squares: Iterable[Square]) -> list[str]:
    """The same squares in few words, each a square or the opposite corners of a block: `C3-D6`."""
    left, names = set(squares), []
    for x, y in sorted(left):
        if (x, y) not in left:
            continue
        east, north = x, y
        while (x, north + 1) in left:
            north += 1
        while left.issuperset((east + 1, row) for row in range(y, north + 1)):
            east += 1
        left -= block((x, y), (east, north))
        names.append("-".join(square_names({(x, y), (east, north)})))
    return names


def block(corner: Square, opposite: Square) -> Squares:
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(corner, opposite, strict=True))
    return frozenset(product(xs, ys))


def named_squares(text: str, board: Board) -> Squares:
    """From words such as `C3, H7-H10`, in any letter case. Raises ValueError for one that is not on the board."""
    squares: set[Square] = set()
    for word in re.sub(r"\s*([-:])\s*", r"\1", text.upper()).replace(",", " ").split():
        if not (match := _BLOCK.fullmatch(word)):
            raise ValueError(f'"{word}" is no square. Name one like C3, or a block by its corners, like C3-D6')
        corners = [(_column(letters), int(row) - 1) for letters, row in re.findall(_NAME, match[0])]
        if not all(x < board.width and y < board.height for x, y in corners):
            raise ValueError(f"{word} is off the server, whose squares run from A1 to {last_square(board)}")
        squares |= block(corners[0], corners[-1])
    return frozenset(squares)


def _column(letters: str) -> int:
    *before, last = map(ascii_uppercase.index, letters)
    return last + sum(26 * (index + 1) for index in before)


def server_board(size: Point) -> Board:
    """Raises ValueError unless it is a grid that a sheet can show."""
    if not all(float(side).is_integer() and side <= LARGEST_SERVER for side in size):
        raise ValueError(f"each side of a server must be a whole number of squares, from 1 to {LARGEST_SERVER}")
    return Board(*size)


def all_squares(board: Board) -> Squares:
    return block((0, 0), (int(board.width) - 1, int(board.height) - 1))


def last_square(board: Board) -> str:
    return square_name((int(board.width) - 1, int(board.height) - 1))


def size_words(board: Board) -> str:
    return f"{board.width:g}x{board.height:g}"


def shifted(squares: Iterable[Square], by: Square) -> Squares:
    return frozenset((x + by[0], y + by[1]) for x, y in squares)


def rim(squares: Collection[Square], adjacent: int) -> Squares:
    """The squares next to these, whether on the server or not."""
    return frozenset((x + east, y + north) for x, y in squares for east, north in STEPS[adjacent]).difference(squares)


def walks(starts: Iterable[Square], ground: Collection[Square], adjacent: int) -> dict[Square, int]:
    """The steps to each square of the ground that can be reached from the nearest start."""
    queue = sorted(starts)
    steps = dict.fromkeys(queue, 0)
    for x, y in queue:
        for east, north in STEPS[adjacent]:
            if (square := (x + east, y + north)) not in steps and square in ground:
                steps[square] = steps[x, y] + 1
                queue.append(square)
    return steps


def regions(ground: Collection[Square], adjacent: int) -> list[Squares]:
    """The parts between which no model can walk, the largest first."""
    left, found = set(ground), []
    for square in sorted(left):
        if square in left:
            found.append(frozenset(walks([square], left, adjacent)))
            left -= found[-1]
    return sorted(found, key=len, reverse=True)
