id: three-beacons
name: Three Beacons
game: generic
source: Our own missions
summary: The players set three beacons between their lines, then fight to hold them.
roles: [attacker, defender]
control: attacker
measures:
  zone: 6
  clear: 6
  apart: 8
choices:
  edge: {by: defender, among: edges}
places:
  zones: {around: [edge, {opposite: edge}], distance: zone}
setup:
  - choose: edge
    say: The defender picks an edge.
  - kind: objective
    count: 3
    by: [attacker, defender]
    say: Attacker first, take turns to place three objectives, the beacons, each {apart} or more from the others and {clear} or more from both zones.
  - team: defender
    say: The defender deploys fully within {zone} of {edge}.
  - team: attacker
    say: The attacker deploys fully within {zone} of {opposite edge}.
rules:
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 3}}
  - {id: objectives-apart, pieces: {kind: objective}, at_least: {distance: apart, from: {kind: objective}}}
  - {id: objectives-clear-of-zones, pieces: {kind: objective}, at_least: {distance: clear, from: zones}}
  - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: zone, of: edge}}
  - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: zone, of: {opposite: edge}}}
roll_off: {die: d6, may_swap: true}
notes: This mission is Battlespace's own, for any skirmish game. Nobody has play-tested it.
briefing:
  rules: A side holds a beacon if it has more models within 3 in of it than the other side has.
  win:
    - From round 2, score 1 for each beacon that you hold as a round ends.
    - After five rounds, the higher score wins.

result:
  tally: Score
  won_by: Higher score
