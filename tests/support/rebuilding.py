"""Types a table in from the words on page 1: each row of its list, just as it is printed."""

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
    for glyph, digits in {"¼": " 1/4", "½": " 1/2", "¾": " 3/4"}.items():
        text = text.replace(glyph, digits)
    return float(sum(Fraction(part) for part in text.split()))


def ids_in(text):
    for run in text.split(", "):
        if match := re.fullmatch(rf"(\D+)(\d+){TO}\D+(\d+)", run):
            yield from (f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))
        else:
            yield run


FIGURE = r"[\d./¼½¾ ]+"


def described(what, piece_id, game):
    """A piece's keys from the words before the colon. Where a name hides the kind, the id's first letters tell it."""
    name, rest = re.fullmatch(rf"(.+?)((?: {FIGURE}(?:{BY}| round| mm round).*|, .*)?)", what).groups()
    owner, _, name = name.rpartition("'s ")
    by_prefix = {kind.prefix: key for key, kind in game.kinds.items()}
    keys = {"kind": name.lower()} if name.lower() in game.kinds else {"name": name}
    keys.setdefault("kind", by_prefix.get(piece_id.rstrip("0123456789")))
    keys |= {"side": owner.lower()} if owner else {}
    if round_ := re.match(rf"({FIGURE}) round(?:, ({FIGURE}) high)?", rest):
        keys |= {"diameter": number(round_[1]), **({"height": number(round_[2])} if round_[2] else {})}
    elif BY in rest:
        length, width, *height = map(number, rest.split(",")[0].split(BY))
        keys |= {"size": [length, width], **({"height": height[0]} if height else {})}
    if floors := re.search(rf"floors? at ((?:{FIGURE}|, (?=\d)|and)+)", rest):
        keys["floors"] = [number(floor) for floor in re.split(", | and ", floors[1])]
    return keys


def listed_pieces(svg, game):
    pieces, keys, values = [], {}, []
    for ids, *cells in rows(svg, "tape"):
        row = " ".join(cells)
        what, _, where = row.partition(": ")
        if not where or "○" in what:
            where = row.removeprefix("—”— ")  # like the piece above it
        else:
            keys = described(what, next(ids_in(ids)), game)
            values = re.findall(r"\d+", what.partition("of values")[2])
        for name in ids_in(ids):
            piece = {"id": name, **keys, **({"value": int(values.pop())} if values else {})}
            if carried := re.match(r"carried by (\w+), value (\d+)", where):
                piece |= {"carried_by": carried[1], "value": int(carried[2])}
            else:
                piece |= {"reserve": True} if where.startswith("off the table") else {"tape": f"{ids} {row}"}
            pieces.append(piece)
    return pieces


def rebuilt(svg, setup):
    """File data. Only the scenario, the models and the outlines, which have no figures, are taken from the setup."""
    *sides, units = re.search(rf'class="scale"[^>]*>([\d.]+){BY}([\d.]+) (in|cm)', svg).groups()
    models = [piece for piece in setup_data(replace(setup, units=units))["pieces"] if piece["kind"] == "model"]
    pieces = [*listed_pieces(svg, setup.game), *models]
    # A piece "as drawn" is the one on the shelf with that outline.
    outlines = {p["id"]: p["outline"] for p in setup_data(replace(setup, units=units))["pieces"] if "outline" in p}
    for piece in (piece for piece in pieces if piece["id"] in outlines):
        del piece["size"]
        piece["outline"] = outlines[piece["id"]]
    return {"scenario": setup.scenario.id, "units": units, "board": [float(side) for side in sides], "pieces": pieces}
