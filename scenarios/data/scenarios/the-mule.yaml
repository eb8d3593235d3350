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
  - {team: attacker}
  - {team: defender}
rules:
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {opposite: edge}}
    ruling: '"on the edge" allows a RED strip, like the attacker''s.'
  - id: defender-touches-edge
    severity: warning
    pieces: {kind: model, side: defender}
    touching: {opposite: edge}
    ruling: 'read strictly, "on the edge" means touching it.'
  - id: someone-to-be-the-mule
    pieces: {kind: model, side: defender, not: {tags: gonk}}
    count: {at_least: 1}
    advice: A Gonk cannot be the Mule.
