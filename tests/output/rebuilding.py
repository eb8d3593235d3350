"""Builds a table as a player would, from the words on page 1. It shares no code with the drawing."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

from battlespace.scenarios.setup_writing import setup_data

BY, TO = " \N{MULTIPLICATION SIGN} ", "\N{EN DASH}"
WAYS = {"E": (1, 0), "N": (0, 1), "W": (-1, 0), "S": (0, -1)}
FIGURE = r"[NESW] \d[\d./]*(?: \d+/\d+)?"


def rows(svg, role):
    """Each row starts with a bold cell."""
    found = []
    for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"):
        if text.get("class") == role:
            found += [[]] * (text.get("font-weight") == "bold")
            found[-1].append(text.text)
    return found


def number(text):
    return float(sum(Fraction(part) for part in text.split()))


def way(word):
    return tuple(sum(WAYS[letter][axis] for letter in word) for axis in (0, 1))


def bearing(vector):
    return math.degrees(math.atan2(vector[1], vector[0]))


def along(angle, x, y):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos - y * sin, x * sin + y * cos


def dot_product(first, second):
    return first[0] * second[0] + first[1] * second[1]


def ids_in(text):
    for run in text.split(", "):
        if match := re.fullmatch(rf"(\D+)(\d+){TO}\D+(\d+)", run):
            yield from (f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))
        else:
            yield run


def picked(svg, prose):
    pieces = {}
    for count, *lines in rows(svg, "pick"):
        words, ids = " ".join(lines).rsplit(": ", 1)
        kind, size = re.match(r"(\w+)(?: \(.*\))?, (.+?) (?:in|cm)\b", words).groups()
        shape = {"size": [number(side) for side in size.split(BY)]} if BY in size else {"diameter": number(size)}
        values = re.findall(r"\d+", words.partition("from the values")[2])
        ids = list(ids_in(ids))
        assert len(ids) == int(count)
        for name in ids:
            piece = pieces[name] = {"id": name, "kind": kind.lower(), **shape}
            piece |= {"value": int(values.pop())} if values else {}
            piece |= {"reserve": True} if "off the table" in words else {}
            if carried := re.search(rf"carried by (\w+): {name} \(value (\d+)\)", prose):
                piece |= {"carried_by": carried[1], "value": int(carried[2])}
    return pieces


def coordinate(figure, board):
    """The axis, and the place along it."""
    axis, distance = int(figure[0] in "NS"), number(figure[2:])
    return axis, board[axis] - distance if figure[0] in "NE" else distance


def swung(dot, length, quadrant, words, board):
    """The bearing of a side of this length, once its far end meets the third figure."""
    axis, place = coordinate(re.search(rf"○.*?({FIGURE})", words)[1], board)
    side = [0.0, 0.0]
    side[axis] = place - dot[axis]
    side[1 - axis] = math.copysign(math.sqrt(length**2 - side[axis] ** 2), quadrant[1 - axis])
    return bearing(side)


def corner_pose(piece, dot, words, board):
    first, second = map(way, re.search(r"legs (\w+) and (\w+)", words).groups())
    angle = swung(dot, max(piece["size"]), first, words, board) if "○" in words else bearing(first)
    if first[0] * second[1] - first[1] * second[0] > 0:
        return {"at": dot, "angle": angle}
    return {"at": dot, "angle": angle - 90, "size": piece["size"][::-1]}


def rectangle_pose(piece, dot, words, board):
    x, y = piece["size"]
    facing = re.search(r"(doors|bow|room) ([NESW]+)", words)
    front = facing and tuple(part * (-1 if facing[1] == "room" else 1) for part in way(facing[2]))
    if tips := re.match(r"(\w) tip, ○ (\w) tip", words):
        start, end = way(tips[1]), way(tips[2])
        angle = swung(dot, max(x, y), (end[0] - start[0], end[1] - start[1]), words, board)
        inwards = (-start[0], -start[1])
        turns = [angle + turn for turn in (0, 90, 180, 270)]
        angle = max(turns, key=lambda turn: dot_product(along(turn, 1, 0), front)) if front else angle
    else:
        inwards = tuple(-part for part in way(words[:2]))
        angle = bearing(front) if front else 90 * (f"lies N{TO}S" in words)
    halves = [
        math.copysign(side / 2, dot_product(along(angle, *axis), inwards)) for side, axis in ((x, (1, 0)), (y, (0, 1)))
    ]
    return {"at": [start + step for start, step in zip(dot, along(angle, *halves), strict=True)], "angle": angle}


def rebuilt(svg, setup):
    """File data. Only the scenario and the models, which have no figures, are taken from the setup."""
    prose = " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())
    *sides, units = re.search(rf"([\d.]+){BY}([\d.]+) (in|cm) . scale", prose).groups()
    board, pieces = [float(side) for side in sides], picked(svg, prose)
    for name, first, second, *lines in rows(svg, "tape"):
        piece, words = pieces[name], " ".join(lines)
        dot = [coordinate(figure, board)[1] for figure in (first, second)]
        if words.startswith("centre"):
            piece["at"] = dot
        else:
            piece |= (corner_pose if words.startswith("legs") else rectangle_pose)(piece, dot, words, board)
        piece |= {"on_top_of": on[1].split(" and ")} if (on := re.search(r", on ([^,]+)", words)) else {}
        piece |= {"value": int(value[1])} if (value := re.search(r"value (\d+)", words)) else {}
        piece |= {"tags": re.findall(r", the (\w+)", words)}
    models = [piece for piece in setup_data(replace(setup, units=units))["pieces"] if piece["kind"] == "model"]
    return {"scenario": setup.scenario.id, "units": units, "board": board, "pieces": [*pieces.values(), *models]}
