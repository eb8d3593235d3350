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
  - choose: edge
    say: The defender picks a short edge.
  - team: defender
    say: The defender deploys fully within {red} of {edge}.
  - team: attacker
    say: The attacker deploys fully in {half_at opposite edge}, each model within RED of either long edge.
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
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  rules:
    - Defenders may leave the table by {opposite edge}.
    - "Night: a model targeted from beyond {green} may re-roll its opposed Reflexes rolls, and penalties for obstacles are doubled."
  win:
    - The defender wins by moving {half-up of defender models} off {opposite edge}.
    - The attacker wins once the defender has lost {over-half of defender models}.
  consequences:
    - One of the winner's characters may be promoted.
    - Next game, the winner may field an extra Gonk for free.

result:
  tally: Models lost
  won_by: [Half the defenders got away, Defender lost over half the team]
  draw: false
