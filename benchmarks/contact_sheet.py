"""Writes SCENARIO-sheet.svg, with the maps of several seeds side by side, to judge by eye."""

import base64
from pathlib import Path

from runs import in_batches, options

from battlespace.generator import generate
from battlespace.output import render_svg

COLUMNS, WIDTH, HEIGHT = 3, 297, 210


def drawn(job: tuple[str, int]) -> str:
    return base64.b64encode(render_svg(generate(job[0], seed=job[1])).encode()).decode()


def main() -> None:
    asked = options(__doc__, seeds=12)
    batches = [[(scenario.id, seed) for seed in range(1, asked.seeds + 1)] for scenario in asked.scenarios]
    for scenario, maps in zip(asked.scenarios, in_batches(drawn, batches, asked.jobs), strict=True):
        images = "".join(
            f'<image x="{n % COLUMNS * WIDTH}" y="{n // COLUMNS * HEIGHT}" width="{WIDTH}" height="{HEIGHT}" '
            f'href="data:image/svg+xml;base64,{data}"/>'
            for n, data in enumerate(maps)
        )
        size = f"{COLUMNS * WIDTH} {-(-len(maps) // COLUMNS) * HEIGHT}"
        path = Path(f"{scenario.id}-sheet.svg")
        path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">{images}</svg>')
        print(path)


if __name__ == "__main__":
    main()
