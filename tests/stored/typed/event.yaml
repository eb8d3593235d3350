format: 1
name: Winter Open
tables: 2
rounds: [data-sweep, random, scenario.yaml]
maps: per-table
seed: 7
board: 44x30
kit: kit.yaml
models: 5
eb: 120
measures: {yellow: 7.5}
density: light
effort: 0
symmetric: true
zones_only: false
briefings: false
units: cm
paper: letter
