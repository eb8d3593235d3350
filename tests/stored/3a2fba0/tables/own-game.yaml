# Three Beacons: an unofficial setup for My Game, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
format: 1
scenario:
  id: three-beacons
  name: Three Beacons
  game:
    id: my-game
    name: My Game
    units: in
    board: [48, 48]
    terrain: natural
    ground: {open_share: 0.2, passage: 0.25}
    measures:
      base: 32mm
      token: 40mm
      move: 6
      charge: {length: 12, called: Charge, colour: red}
    kinds:
      wood: {traits: [area], size: [8, 6], height: 4, drawn: trees, owned: 5}
      hill: {traits: [solid], size: [9, 6], height: 1.5, drawn: hill, owned: 2}
      rock: {traits: [solid], diameter: 4, height: 3, drawn: rocks, owned: 5}
      hedge: {traits: [crossable], size: [6, 1], height: 1, drawn: hedge, owned: 8}
      treasure: {traits: [token]}
    dice: [d6]
    models: 8
    ranks: {captain: 1}
  source: Our own missions
  summary: The players set three beacons between their lines, then fight to hold them.
  roles: [attacker, defender]
  control: attacker
  measures: {zone: 6, clear: 6, apart: 8}
  choices: {edge: {by: defender, among: edges}}
  places: {zones: {around: [edge, opposite: edge], distance: zone}}
  setup:
    - {choose: edge, say: The defender picks an edge.}
    - {kind: objective, count: 3, by: [attacker, defender], say: 'Attacker first, take turns to place three objectives, each {apart} or more from the others and {clear} or more from both zones.'}
    - {team: defender, say: 'The defender deploys fully within {zone} of {edge}.'}
    - {team: attacker, say: 'The attacker deploys fully within {zone} of {opposite edge}.'}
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
      - From the second round on, each beacon that you hold at a round's end scores 1.
      - After five rounds, the higher score wins.
units: in
board: [48, 48]
seed: 1
control: attacker
choices: {edge: east}
pieces:
  - {id: w1, kind: wood, at: [13, 42], size: [8, 6], height: 4}
  - {id: w2, kind: wood, at: [6, 4], size: [8, 6], height: 4, angle: 90}
  - {id: w3, kind: wood, at: [18, 13], size: [8, 6], height: 4, angle: 90}
  - {id: h1, kind: hill, at: [13.5, 30], size: [9, 6], height: 1.5}
  - {id: h2, kind: hill, at: [16.5, 3], size: [9, 6], height: 1.5}
  - {id: r1, kind: rock, at: [23, 44], diameter: 4, height: 3}
  - {id: r2, kind: rock, at: [26, 38], diameter: 4, height: 3}
  - {id: r3, kind: rock, at: [29, 29], diameter: 4, height: 3}
  - {id: r4, kind: rock, at: [26, 14], diameter: 4, height: 3}
  - {id: r5, kind: rock, at: [32, 8], diameter: 4, height: 3}
  - {id: he1, kind: hedge, at: [42, 36.5], size: [6, 1], height: 1}
  - {id: he2, kind: hedge, at: [44.5, 33], size: [6, 1], height: 1, angle: 90}
  - {id: he3, kind: hedge, at: [12.5, 21], size: [6, 1], height: 1, angle: 90}
  - {id: he4, kind: hedge, at: [36, 24.5], size: [6, 1], height: 1}
  - {id: o1, kind: objective, at: [19, 42.5], diameter: 1.5748}
  - {id: o2, kind: objective, at: [24.5, 27.5], diameter: 1.5748}
  - {id: o3, kind: objective, at: [24.5, 5.5], diameter: 1.5748}
  - {id: a1, kind: model, side: attacker, tags: [captain], at: [2.5, 2.5], diameter: 1.2598}
  - {id: a2, kind: model, side: attacker, at: [2, 20.5], diameter: 1.2598}
  - {id: d1, kind: model, side: defender, tags: [captain], at: [44, 22], diameter: 1.2598}
  - {id: d2, kind: model, side: defender, at: [46, 13.5], diameter: 1.2598}
measures:
  base: 1.2598
  token: 1.5748
  eye: 1.25
  lane: 1.5
  cover: 3
  centre: 0.5
  wood-height: 4
  wood-length: 8
  wood-width: 6
  hill-height: 1.5
  hill-length: 9
  hill-width: 6
  rock-height: 3
  rock-diameter: 4
  hedge-height: 1
  hedge-length: 6
  hedge-width: 1
  move: 6
  charge: 12
  zone: 6
  clear: 6
  apart: 8
options: {models: [2, 2], effort: 0, board: [48, 48], kit: assumed, density: light}
