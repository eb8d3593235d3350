id: crossing-barricades
name: Crossing Barricades
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must get a third of the team through a checkpoint and off the far edge.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  edge: {by: defender, among: edges}
plans: [crossroads, blocks, plaza]
setup:
  - {kind: [obstacle, barrier], fill: {midline: edge}}
  - {team: defender}
  - {team: attacker}
rules:
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: green, of: edge}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    touching: {opposite: edge}
  - id: terrain-on-midline
    pieces: {kind: terrain}
    covers: {line: {midline: edge}}
  - id: midline-covered
    severity: warning
    pieces: {kind: terrain}
    covers: {line: {midline: edge}, gaps_under: base}
    ruling: read strictly, no base may slip through the barricade.
  - id: midline-crossable
    severity: warning
    pieces: {kind: [crossable, water]}
    covers: {line: {midline: edge}}
    ruling: the attacker needs a way over.
small_board:
  under: [44, 30]
  choices:
    edge: {by: defender, among: short-edges}
