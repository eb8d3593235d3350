name: Winter Open
tables: 1
rounds: [data-sweep]
kit: kit.yaml
effort: 0
density: light
seed: 7
