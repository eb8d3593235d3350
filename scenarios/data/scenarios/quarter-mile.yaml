id: quarter-mile
name: Quarter Mile
game: combat-zone
source: Combat Zone scenarios
summary: The defender runs the length of the table by night, with the attacker on both flanks.
roles: [attacker, defender]
control: defender
choices:
  edge: {by: defender, among: short-edges}
setup:
  - {team: defender}
  - {team: attacker}
rules:
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: edge}
  - id: attacker-in-far-half
    pieces: {kind: model, side: attacker}
    fully_in: {half_at: {opposite: edge}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    within: {distance: red, of: long-edges}
