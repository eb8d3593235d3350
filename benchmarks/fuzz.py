"""Feeds damaged files to one reader, and on to the checker where they read. Any traceback or hang is a fault.

    python benchmarks/fuzz.py setup 600

The seconds are those of CPU. Each new fault is printed, and its file is kept in --faults. Needs a Unix.
"""

import argparse
import json
import re
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from mutations import Mutator

from battlespace.constraints.errors import BattlespaceError
from battlespace.generator import check
from battlespace.scenarios.catalogue import DEFAULT_GAME, load_game
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.games.classic.force_file import force_text, read_force
from battlespace.scenarios.games.cqb.plans import plan_data, read_plan
from battlespace.scenarios.kit_file import find_kit
from battlespace.scenarios.scenario_file import find_scenario
from battlespace.scenarios.setups.file import read_setup, setup_text
from battlespace.scenarios.team_file import read_team

ROOT = Path(__file__).parent.parent
GAME = load_game(DEFAULT_GAME)
HANG = 10  # seconds of CPU on one file

Sample = tuple[str, str]  # a file's extension and its text


class Hang(BaseException):
    """Not an Exception, so that no reader catches it."""


def checked(path: Path) -> None:
    setup = read_setup(path)
    json.dumps(check(setup).as_dict(), allow_nan=False)
    setup_text(setup)


def tried(path: Path) -> None:
    """A scenario is read, then judges a typed table of the scenario that it was made from."""
    scenario = find_scenario(path)
    if (table := ROOT / "tests/tables" / f"{scenario.id[:60]}.yaml").exists():
        data = {**parse_document(table.read_text(encoding="utf-8"), "").data, "scenario": scenario.typed}
        path.with_name("own.json").write_text(json.dumps(data), encoding="utf-8")
        checked(path.with_name("own.json"))


def planned(path: Path) -> None:
    game = load_game("cqb")
    plan_data(read_plan(path, game, game.lengths))


# Each reader, and a pattern that picks its samples out of the manual, the built-in data and the typed tables.
READERS: dict[str, tuple[Callable[[Path], Any], str]] = {
    "setup": (checked, r"^scenario[:,]"),
    "scenario": (tried, r"^roles:"),
    "kit": (
        lambda path: find_kit(path, GAME, GAME.lengths),
        r"\A(?!(?s:.*)^(scenario|rooms)[:,])(?s:.*)^(pieces:|kind,)",
    ),
    "team": (lambda path: read_team(path, GAME, GAME.lengths), r"^models:$|^name,rank"),
    "event": (read_event, r"^rounds:"),
    "force": (lambda path: force_text(read_force(path), ""), r"^ +figures:"),
    "site": (planned, r'^rooms:|"(floors|line_of_sight)":'),
}


def samples(pattern: str) -> Iterator[Sample]:
    files = [
        *ROOT.glob("scenarios/data/**/*.yaml"),
        *(p for k in ("yaml", "json", "csv") for p in ROOT.glob(f"tests/**/*.{k}")),
    ]
    found = [(path.suffix[1:], path.read_text(encoding="utf-8")) for path in sorted(files)]
    for page in sorted(ROOT.glob("docs/*.md")):
        found += re.findall(r"```(yaml|json|csv).*\n((?s:.*?))```", page.read_text(encoding="utf-8"))
    return (sample for sample in found if re.search(pattern, sample[1], re.MULTILINE | re.IGNORECASE))


def inputs(known: list[Sample], dice: Random) -> Iterator[tuple[str, bytes]]:
    sheets = [text for kind, text in known if kind == "csv"]
    parsed = {text: parse_document(text, "sample").data for kind, text in known if kind != "csv"}
    mutator = Mutator(list(parsed.values()), dice)
    while True:
        roll, text = dice.random(), dice.choice(list(parsed))
        if sheets and roll < 0.4:
            kind, text = "csv", mutator.text(dice.choice(sheets).replace(",", dice.choice(",,;\t")))
        elif roll < 0.8:
            kind, text = "json", json.dumps(mutator.data(parsed[text]), indent=1)
        elif roll < 0.85:
            kind, text = "json", mutator.text(json.dumps(parsed[text], indent=1))
        else:
            kind, text = "yaml", mutator.text(text)
        yield kind, mutator.encoded(text)


def outcome(reader: Callable[[Path], Any], path: Path) -> str:
    """`read`, `refused`, or the fault and where it arose."""
    signal.setitimer(signal.ITIMER_PROF, HANG)
    try:
        reader(path)
    except BattlespaceError:
        return "refused"
    except (Exception, Hang) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if "site-packages" not in f.filename]
        last = [frame for frame in frames if "battlespace" in frame.filename and frame.name != "_hang"][-1]
        return f"{type(error).__name__} in {Path(last.filename).name}:{last.lineno} ({last.name})"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def _hang(*_: object) -> None:
    raise Hang


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=Path, default=Path(tempfile.gettempdir()), help="a folder")
    options = parser.parse_args()
    reader, pattern = READERS[options.reader]
    signal.signal(signal.SIGPROF, _hang)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a run which is stopped still gives its tally
    warnings.simplefilter("error")
    counts, start = Counter[str](), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        try:
            for kind, raw in inputs(list(samples(pattern)), Random(options.seed)):
                (path := Path(folder) / f"input.{kind}").write_bytes(raw)
                if (result := outcome(reader, path)) not in (*counts, "read", "refused"):
                    kept = options.faults / f"{options.reader}-{options.seed}-{counts.total()}.{kind}"
                    kept.write_bytes(raw)
                    print(f"{kept}  {result}", flush=True)
                counts[result] += 1
                if time.process_time() - start > options.seconds:
                    break
        except KeyboardInterrupt:
            print("Stopped early.")
    faults = counts.total() - counts["read"] - counts["refused"]
    print(
        f"{options.reader}, seed {options.seed}: {time.process_time() - start:.0f} s of CPU, {counts.total()} inputs, "
        f"{counts['read']} read, {counts['refused']} refused, {faults} faults"
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
