id: the-mule
name: The Mule
game: combat-zone
source: Combat Zone scenarios
summary: One defender secretly carries the package, and must get it across the table.
roles: [attacker, defender]
control: attacker
choices:
  edge: {by: attacker, among: short-edges}
  mule: {by: defender, called: the Mule, secret: true, among_pieces: {kind: model, side: defender, not: {tags: gonk}}}
setup:
  - choose: edge
    say: The attacker picks a short edge.
  - team: attacker
    say: The attacker deploys fully within {red} of {edge}.
  - team: defender
    say: The defender deploys with every base touching {opposite edge}.
  - choose: mule
    say: In secret, the defender notes which character is the Mule. It cannot be a Gonk.
rules:
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {opposite: edge}}
  - id: defender-touches-edge
    severity: warning
    pieces: {kind: model, side: defender}
    touching: {opposite: edge}
    ruling: a model is on an edge when its base touches it.
  - id: someone-to-be-the-mule
    pieces: {kind: model, side: defender, not: {tags: gonk}}
    count: {at_least: 1}
    advice: A Gonk cannot be the Mule.
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  rules: Whenever the defender loses a model, they say whether that was the Mule.
  win:
    - The attacker wins by taking out the Mule.
    - The defender wins if the Mule starts an activation on {edge} with no rival within {yellow}, or by taking out every attacker.
  scoring: To claim the delivery, the defender shows which model is the Mule.
  consequences:
    - One of the winner's characters may be promoted.
    - Next game, the winner starts by drawing a Loot card for a character of their choice.

result:
  tally: Models lost
  won_by: [The Mule was taken out, The Mule delivered, Every attacker taken out]
  draw: false
