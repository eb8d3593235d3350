"""Types a table in from the words on page 1: its pick list, and each row of tape figures just as it is printed."""

import re
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

from battlespace.scenarios.setups.file import setup_data

BY, TO = " \N{MULTIPLICATION SIGN} ", "\N{EN DASH}"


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
        if high := re.search(r", ([\d./ ]+) high", words):
            shape["height"] = number(high[1])
        if floors := re.search(r"floors? at ([\d./ ,]+(?:and [\d./ ]+)?)", words):
            shape["floors"] = [number(floor) for floor in re.split(", | and ", floors[1])]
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


def rebuilt(svg, setup):
    """File data. Only the scenario and the models, which have no figures, are taken from the setup."""
    prose = " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())
    *sides, units = re.search(rf"([\d.]+){BY}([\d.]+) (in|cm) . scale", prose).groups()
    board, pieces = [float(side) for side in sides], picked(svg, prose)
    for row in rows(svg, "tape"):
        pieces[row[0]]["tape"] = " ".join(row)
    models = [piece for piece in setup_data(replace(setup, units=units))["pieces"] if piece["kind"] == "model"]
    return {"scenario": setup.scenario.id, "units": units, "board": board, "pieces": [*pieces.values(), *models]}
