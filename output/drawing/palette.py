"""Inks. Whatever differs in hue also differs in lightness, shape or pattern, so a grey print loses nothing."""

from dataclasses import dataclass

INK = "#1a1a1a"
SOFT_INK = "#555555"
PAPER = "#ffffff"
STREET = "#f6f6f4"
GRID = "#5a6470"
WATER = "#d3e6f2"
WAVE = "#79a5c2"
ALARM = "#b3151b"


@dataclass(frozen=True)
class Style:
    """How a shape is painted. Lengths are in mm on the page."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()
    opacity: float = 1.0


@dataclass(frozen=True)
class Livery:
    """How one side looks. A base with no `corners` is round; `hatch` is the angle of the `lines` on its zone."""

    fill: str
    lettering: str
    dark: str
    tint: str
    lines: str
    corners: int
    hatch: float


_LIVERIES = (
    Livery("#123a73", PAPER, "#123a73", "#3b78c9", "#7ba3da", 0, 45),
    Livery("#ffc078", INK, "#9a4e00", "#f59a2e", "#dc9238", 0, 135),
    Livery("#a05ba5", PAPER, "#6f2f75", "#a05ba5", "#bb8cbf", 6, 0),
    Livery(PAPER, INK, "#14665c", "#2a9d8f", "#62b5ab", 5, 90),
)


def livery_of(side: str | None, roles: tuple[str, ...]) -> Livery:
    return _LIVERIES[roles.index(side) if side in roles else -1]


def band_style(colour: str, rank: int) -> Style:
    """Return the line of a colour band. A longer band has longer dashes."""
    return Style(stroke=colour, width=0.45, dash=((1.0, 0.7), (2.2, 0.9), (4.0, 1.1))[min(rank, 2)])


RULE_LINE = Style(stroke=INK, width=0.3, dash=(3.0, 0.8, 0.5, 0.8))


def shaded(colour: str, share: float) -> str:
    """Darken a `#rrggbb` colour to this share of its brightness."""
    return "#" + "".join(f"{round(channel * share):02x}" for channel in bytes.fromhex(colour[1:]))
