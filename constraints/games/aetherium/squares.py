"""The squares of a server, as they are typed and printed."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from ....geometry.shapes import Point
from ....geometry.squares import Square, Squares, block, square_name
from ....geometry.zones import Board

LARGEST_SERVER = 60  # beyond this a sheet has no room to name the squares

_NAME = r"([A-Z]{1,2})([1-9][0-9]{0,2})"
_BLOCK = re.compile(rf"{_NAME}(?:[-:]{_NAME})?")


def square_names(squares: Iterable[Square]) -> list[str]:
    return [square_name(square) for square in sorted(squares)]


def block_names(squares: Iterable[Square]) -> list[str]:
    """Name squares in few words, each a square or the opposite corners of a block: `C3-D6`."""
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


def named_squares(text: str, board: Board) -> Squares:
    """Parse words such as `C3, H7-H10` as squares. Raises ValueError for one that is not on the board."""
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
    """Make a server's board. Raises ValueError unless it is a grid that a sheet can show."""
    if not all(float(side).is_integer() and side <= LARGEST_SERVER for side in size):
        raise ValueError(f"each side of a server must be a whole number of squares, from 1 to {LARGEST_SERVER}")
    return Board(*size)


def all_squares(board: Board) -> Squares:
    return block((0, 0), (int(board.width) - 1, int(board.height) - 1))


def last_square(board: Board) -> str:
    return square_name((int(board.width) - 1, int(board.height) - 1))


def size_words(board: Board) -> str:
    return f"{board.width:g}x{board.height:g}"
