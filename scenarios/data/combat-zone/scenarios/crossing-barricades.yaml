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
  - kind: [obstacle, barrier]
    fill: {midline: edge}
    say: Before the roll-off, build the barricade along the midline. Leave no gap as wide as a base. Keep part of it low enough to climb.
  - choose: edge
    say: The defender picks one of the two edges that face the barricade.
  - team: defender
    say: The defender deploys within {green} of {edge}.
  - team: attacker
    say: The attacker deploys with every base touching {opposite edge}.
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
    ruling: no base may slip through the barricade.
  - id: midline-crossable
    severity: warning
    pieces: {kind: [crossable, water]}
    covers: {line: {midline: edge}}
    advice: Leave part of the barricade low enough to climb.
small_board:
  under: [44, 30]
  choices:
    edge: {by: defender, among: short-edges}
roll_off: {die: red, add: street-cred, reroll: true}
briefing:
  before: On a small board, the teams start at the short edges.
  rules:
    - "Sniper: any model that fails its Reflexes roll to cross an obstacle on the midline takes a wound at once."
    - Attackers may leave the table by {edge}.
  win:
    - The attacker wins by moving {third-up of attacker models} off {edge}.
    - The defender wins once the attacker has lost {over-two-thirds of attacker models}.
  consequences: One of the winner's characters may be promoted.
  rulings: More than two thirds means the next whole number up, such as 6 of 8 models or 5 of 6.

result:
  tally: Models lost
  won_by: [A third of the attackers got away, Attacker lost over two thirds]
  draw: false
