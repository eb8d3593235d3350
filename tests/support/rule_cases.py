"""For each rule of each scenario, an edit of its typed table that breaks that rule alone.

A standard base has a radius of 0.53 in, and a token one of 0.5 in.
"""

from dataclasses import dataclass
from functools import cached_property

from scenes import Data, Edit, add, change, hold_back, piece, put, remove, shift, token, top, typed, violations

from battlespace.constraints.checking.checker import Violation


@dataclass(frozen=True)
class Case:
    table: str
    rule: str
    edits: tuple[Edit, ...]
    also: tuple[str, ...] = ()
    stage: str | None = None

    @property
    def name(self) -> str:
        return f"{self.table}{f'-{self.stage}' * bool(self.stage)}:{self.rule}"

    @property
    def data(self) -> Data:
        return typed(self.table, top(stage=self.stage), *self.edits)

    @cached_property
    def violations(self) -> tuple[Violation, ...]:
        return violations(self.data)


CASES: list[Case] = []


def case(tables: str, rule: str, *edits: Edit, also: tuple[str, ...] = (), stage: str | None = None) -> None:
    CASES.extend(Case(table, rule, edits, also, stage) for table in tables.split())


# The rules of the whole game.
case("turf-war", "on-the-table", put("d1", 0.3, 1.5))
case("turf-war", "no-overlap", put("d2", 2, 1.5))
case("turf-war", "supported", add(piece("obstacle", "x2", (15, 17), on_top_of="b1")))
case("turf-war", "footing", add(piece("obstacle", "x2", (15, 11), on_top_of="b1", level=1)))
case("turf-war", "floors-clear", add(piece("corner", "r9", (6, 6), floors=[1]), piece("barrier", "w9", (9, 8))))
case("turf-war", "walkway-spans", add(piece("walkway", "k1", (6, 19))))
case("turf-war", "ladder-touches", add(piece("ladder", "l1", (8, 19))))
case(
    "turf-war",
    "stack-stands",
    add(piece("container", "c8", (17.5, 11), on_top_of="b1"), piece("container", "c9", (19.9, 11), on_top_of="c8")),
)
case("turf-war", "teams", remove("a1 a2 a3"))
case("turf-war", "no-reserves", hold_back("a2"))
case("recovery", "tokens-in-play", hold_back("o5"))
case("turf-war", "objectives", add(token("o1", (8, 8))))
case("turf-war", "terminals", add(piece("terminal", "t1", (8, 8))))
case("turf-war", "special-deployment", put("a2", 8, 8, tags=["special-deployment"]))
case("turf-war", "out-of-the-water", add(piece("water", "pond", (8, 15), diameter=5)))

case("turf-war", "defender-deploys", put("d2", 15, 2))
case("turf-war", "attacker-deploys", put("a2", 17, 19))

case("the-mule", "attacker-deploys", put("a1", 3, 11))
case("the-mule", "defender-deploys", put("d1", 28, 11, diameter=4))  # touches the edge, yet is too wide for the strip
case("the-mule", "defender-touches-edge", put("d1", 28, 11))
case("the-mule", "someone-to-be-the-mule", remove("d1 d2"), top(secrets=None))

case("data-sweep", "attacker-deploys", put("a2", 4, 3))
case("data-sweep", "defender-deploys", put("d2", 26, 19))
case("data-sweep", "objectives", remove("o6"))
case("data-sweep", "stack-at-centre", shift("o1 o2", 0.75, 0))
case("data-sweep", "stacked", put("o2", 15.4, 11, on_top_of="o1"))
case("data-sweep", "objectives-clear-of-models", put("a2", 8, 1))
case("data-sweep", "objectives-apart", put("o3", 14, 4))
# The warning is the stricter reading of the same sentence, so it cannot hold where the error does not.
case("data-sweep", "two-in-each-half", put("o4", 29, 1), put("o6", 24, 10), also=("two-in-each-long-half",))
case("data-sweep", "two-in-each-long-half", put("o6", 5, 10.8))

case("frame-up", "two-attackers-deploy", put("a3", 15, 9))
case("frame-up", "attacker-deploys", put("a2", 18.8, 11))
case("frame-up", "defenders-keep-away", put("d1", 6, 11))
case("frame-up", "no-reserves", hold_back("d3"))
case("frame-up", "objectives", remove("o1"))
case("frame-up", "transponder-value", change("o1", value=3))
case("frame-up", "transponder-carried", change("o1", carried_by="a2"))

case("quarter-mile", "defender-deploys", put("d2", 3, 11))
case("quarter-mile", "attacker-in-far-half", put("a3", 15.2, 21))
case("quarter-mile", "attacker-deploys", put("a1", 20, 5))

case("recovery", "cargo", remove("c1"))
case("recovery", "cargo-at-centre", put("c1", 15, 12))
case("recovery", "objectives", remove("o5"))
case("recovery", "objectives-near-centre", put("o5", 23, 21.4), put("d3", 29, 8))
case("recovery", "objectives-apart", put("o5", 18, 18))
case("recovery", "attacker-deploys", put("a2", 3, 2))
case("recovery", "defender-deploys", put("d2", 27, 2))
case("recovery", "models-clear-of-objectives", put("o1", 9, 11))

case("corporate-ladder", "defender-has-leader", change("d1", tags=None))
case("corporate-ladder", "defender-deploys", put("d2", 14.8, 12))
case("corporate-ladder", "attacker-deploys", put("a2", 17, 4))

for table, building in (("heist", "vault"), ("corporate-affairs", "office")):
    small, both = f"{table}-small", f"{table} {table}-small"
    case(table, building, change("b1", kind="container", size=[6, 6]))
    case(small, building, change("b1", kind="barrier", size=[5, 2.5]))
    case(both, f"{building}-at-centre", shift("b1 t1 t2 t3 t4", 0, 1))
    case(both, "terminals", remove("t4"))
    case(table, "terminals-on-ground", put("t1", 19.2, 12.2, on_top_of="b1"))
    case(small, "terminals-on-ground", put("t1", 12.7, 9.95, on_top_of="b1"))
    case(table, "terminals-at-corners", put("t1", 22, 11.5))
    case(small, "terminals-at-corners", put("t1", 15, 9.25))
case("heist", "half-guard-the-vault", put("d3", 30, 15))
case("heist-small", "half-guard-the-vault", put("d3", 21, 11))
case("heist heist-small", "attacker-deploys", shift("a2", 2, 0))
case("corporate-affairs corporate-affairs-small", "defender-deploys", shift("d1", 1, 0))
case("corporate-affairs corporate-affairs-small", "attacker-deploys", shift("a2", 0, 1))

BARRICADES = "crossing-barricades crossing-barricades-small"
case("crossing-barricades", "defender-deploys", put("d2", 22, 13))
case("crossing-barricades-small", "defender-deploys", put("d1", 13, 11))
case(BARRICADES, "attacker-deploys", shift("a1", -1, -1))
# A midline with nothing on it is also bare, and has nothing to cross.
BARE = ("midline-covered", "midline-crossable")
case("crossing-barricades", "terrain-on-midline", remove("b1 x1 w1 b2 w2"), also=BARE)
case("crossing-barricades-small", "terrain-on-midline", remove("b1 x1 w1"), also=BARE)
case(BARRICADES, "midline-covered", remove("w1"))
case(BARRICADES, "midline-crossable", change("x1", kind="barrier"))

case("hot-zone", "perimeter", remove("r2"))
case("hot-zone", "perimeter-near-centre", put("r1", 4, 5))
case("hot-zone", "perimeter-is-rectangle", change("r2", angle=90))
case("hot-zone", "defender-deploys", put("d2", 22, 11))
case("hot-zone", "teams", remove("d1 d2 d3"))
case("hot-zone", "attackers-listed", remove("a1 a2 a3"))
case("hot-zone", "no-reserves", hold_back("d3"))
case("hot-zone", "attackers-in-reserve", put("a1", 28, 3))
case("hot-zone", "objectives", add(token("o5")))
case("hot-zone", "clock-off-table", put("o1", 28, 3))

STASH = "secret-stash secret-stash-small"
case(STASH, "corners", remove("r4"))
case(STASH, "corners-apart", shift("r2 o2", -5, 0))
case(STASH, "objectives", remove("loose2"))
case(STASH, "objective-in-each-corner", put("o1", 5, 5))
case(STASH, "both-leaders", change("a1", tags=None))
case(STASH, "rivals-apart", put("a2", 12, 12))
case(STASH, "no-reserves", hold_back("a3"))

case("hostile-takeover", "office", change("b1", kind="container", size=[6, 6]))
case("hostile-takeover", "office-at-centre", shift("b1 t1 d1 d2", 1, 0))
case("hostile-takeover", "terminals", remove("t1"))
case("hostile-takeover", "terminal-on-roof", put("t1", 15, 11, inside="b1"))
case("hostile-takeover", "terminal-at-middle", shift("t1", 1, 1))
case("hostile-takeover", "defender-deploys", put("d4", 29, 21))
case("hostile-takeover", "at-most-half-in-office", put("d3", 13, 9, on_top_of="b1"))
case("hostile-takeover", "attacker-deploys", put("a1", 2, 11))

case("pit-fight", "both-leaders", remove("a1"))
case("pit-fight", "leaders-in-the-pit", put("a1", 11, 11))
case("pit-fight", "rivals-apart", put("a2", 10, 11))
case("pit-fight", "both-leaders", change("a2", tags=["leader"]), stage="after-duel")
case("pit-fight", "rivals-apart", put("d1", 8, 11), stage="after-duel")

case("whats-in-the-box", "containers", add(piece("container", "c6", (15, 3))))
case("whats-in-the-box", "container-at-centre", shift("c1 o1", 0, 1))
case("whats-in-the-box", "container-in-each-quarter", shift("c2 o2", 7, 0))
case("whats-in-the-box tick-tick-boom", "objectives", remove("o4"))
case("whats-in-the-box tick-tick-boom", "marker-values", change("o1", value=1))
case("whats-in-the-box tick-tick-boom", "markers-on-containers", put("o4", 28, 14))
case("whats-in-the-box", "one-marker-a-container", put("o5", 16.5, 11, on_top_of="c1"))
case("whats-in-the-box", "defender-deploys", put("d3", 23, 11))
case("whats-in-the-box", "headhunter-deploys", put("h1", 4, 11))

case("from-on-high", "attacker-deploys", put("a1", 5, 8))
case("from-on-high", "defender-deploys", put("d1", 10, 14))
case("from-on-high", "containers", add(piece("container", "c6")))
case("from-on-high", "containers-off-table", put("c1", 10, 11))
case("from-on-high", "objectives", add(token("o11")))
case("from-on-high", "markers-off-table", put("o1", 10, 11))

case("tick-tick-boom", "containers", remove("c15"))
case("tick-tick-boom", "containers-linked", put("c1", 1.5, 3, angle=90))
case("tick-tick-boom", "one-marker-a-container", put("o4", 16.5, 11, on_top_of="c8"))
case("tick-tick-boom", "arsonist-deploys", put("a1", 9, 8.875))
case("tick-tick-boom", "defender-deploys", put("d1", 21, 8.875))
case("tick-tick-boom", "no-reserves", hold_back("a3"))

case("rgb-wtf", "containers", remove("c3"))
case("rgb-wtf", "backs-on-edge", put("c1", 4, 4))
case("rgb-wtf", "doors-face-across", change("c1", angle=180))
case("rgb-wtf", "no-other-terrain", add(piece("obstacle", "x1", (15, 11))))
case("rgb-wtf", "teams", remove("u1"))
case("rgb-wtf", "all-in-reserve", put("p2", 15, 1))
case("rgb-wtf", "no-animals", change("q2", tags=["animal"]))

FIREFIGHT, PIRATES = "cheap-to-shoot-firefight", "a-pirate-life-for-three"
HARBOURS = f"{FIREFIGHT} {PIRATES}"
CRATES = [piece("container", f"k{n}", (12 + 2 * n, 10.5), size=[1, 1], on_top_of="ship") for n in range(8)]
case(HARBOURS, "large-board", top(board=[46, 36]), put("sea", 23, 9, size=[46, 18]))
case(HARBOURS, "water", remove("sea"))
# Water that fills a half lies along that half's edge, so the warning goes with the error.
case(HARBOURS, "water-along-edge", put("sea", 24, 10, size=[44, 16]), also=("half-is-water",))
case(HARBOURS, "half-is-water", put("sea", 24, 9.5, size=[48, 19]))
case(HARBOURS, "ship", add(piece("ship", "tug", (4, 3), size=[6, 2])))
case(FIREFIGHT, "ship-in-water", shift("ship c11 c12 e1", 0, 1))
case(PIRATES, "ship-in-water", shift("ship c11 c12 o1", 0, 1))
case(HARBOURS, "crane", remove("crane"))
case(HARBOURS, "crane-in-yard", put("crane", 4, 4))
case(HARBOURS, "crane-on-ground", put("crane", 14, 13.5, on_top_of="ship"))
case(HARBOURS, "containers-on-deck", remove("c11 c12"))
case(HARBOURS, "most-containers-in-yard", add(*CRATES))  # ten on deck and ten in the yard
case(HARBOURS, "out-of-the-water", add(piece("obstacle", "plank", (4, 4))))

case(FIREFIGHT, "objectives", remove("o10"))
case(FIREFIGHT, "markers-on-yard-containers", put("o10", 20, 13.5, on_top_of="c11"))
case(FIREFIGHT, "one-marker-a-container", put("o10", 6.5, 25, on_top_of="c1"))
case(FIREFIGHT, "marked-doors-clear", add(piece("barrier", "w1", (8, 25), angle=90)))
case(FIREFIGHT, "el-capitan-deploys", put("e1", 46, 28))
case(FIREFIGHT, "boat", add(piece("boat", "boat2", (32, 6.5))))
case(FIREFIGHT, "boat-in-water", shift("boat e3", 12, 13.5))
case(FIREFIGHT, "boat-near-ship", shift("boat e3", 0, -3))
case(FIREFIGHT, "one-desperado-deploys", put("x2", 4, 21))
case(FIREFIGHT, "desperado-deploys", put("x1", 46, 34))
case(FIREFIGHT, "no-reserves", hold_back("e1"))

case(PIRATES, "objectives", remove("o1"))
case(PIRATES, "marker-value", change("o1", value=9))
case(PIRATES, "marker-on-ship", put("o1", 4, 21))
case(PIRATES, "half-the-characters", put("l2", 14, 34))
case(PIRATES, "gonks-in-reserve", put("l3", 14, 34))
case(PIRATES, "late-deploys", put("l1", 10, 32))
case(PIRATES, "timely-deploys", put("t1", 18.5, 28))
case(PIRATES, "timely-beyond-red", put("t1", 18.5, 34))
case(PIRATES, "early-deploys", put("e1", 27.5, 23))
case(PIRATES, "early-beyond-yellow", put("e1", 27.5, 30))
