# Data Sweep: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
# The players deploy their own models. The places given here show that there is room.
format: 1
scenario: data-sweep
title: Winter Open · Round 1
units: in
board: [30, 22]
seed: 919585374
control: attacker
choices: {half: north-east}
zones_only: true
notes:
  - 'Left on the shelf, with no place on this table: 2 buildings.'
  - 'Left on the shelf, as nothing is built upwards at effort 0: 4 walkways and 6 ladders.'
pieces:
  - {id: b1, kind: building, at: [17, 18], size: [4, 4], height: 5}
  - {id: b2, kind: building, at: [25, 16.5], size: [6, 4], height: 2.5}
  - {id: b3, kind: building, at: [17, 3], size: [6, 6], height: 4, angle: 90}
  - {id: c1, kind: container, at: [5.5, 11.75], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: c2, kind: container, at: [24.5, 10.25], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: r1, kind: corner, at: [8, 20], size: [4, 4], height: 4.5, floors: [2.5], angle: 180}
  - {id: r2, kind: corner, at: [12, 9], size: [4, 4], height: 3}
  - {id: w1, kind: barrier, at: [24, 5.5], size: [4, 1], height: 1.5}
  - {id: x1, kind: obstacle, at: [11.5, 16.25], size: [3, 0.5], height: 0.75}
  - {id: o1, kind: objective, at: [3.5, 15.5], diameter: 1}
  - {id: o2, kind: objective, at: [2.5, 7.5], diameter: 1}
  - {id: o3, kind: objective, at: [15, 11], diameter: 1}
  - {id: o4, kind: objective, at: [15, 11], diameter: 1, on_top_of: o3}
  - {id: o5, kind: objective, at: [25.5, 12], diameter: 1}
  - {id: o6, kind: objective, at: [25, 3.5], diameter: 1}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [26.5, 20.5], diameter: 1.063}
  - {id: a2, kind: model, side: attacker, at: [20.5, 20], diameter: 1.063}
  - {id: a3, kind: model, side: attacker, at: [22, 20.5], diameter: 1.063}
  - {id: a4, kind: model, side: attacker, at: [24, 20], diameter: 1.063}
  - {id: a5, kind: model, side: attacker, tags: [gonk], at: [20, 21], diameter: 1.063}
  - {id: a6, kind: model, side: attacker, tags: [gonk], at: [25, 20.5], diameter: 1.063}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [9, 1], diameter: 1.063}
  - {id: d2, kind: model, side: defender, at: [10, 2.25], diameter: 1.063}
  - {id: d3, kind: model, side: defender, at: [7.5, 1], diameter: 1.063}
  - {id: d4, kind: model, side: defender, at: [8.5, 2], diameter: 1.063}
  - {id: d5, kind: model, side: defender, tags: [gonk], at: [10.25, 1], diameter: 1.063}
  - {id: d6, kind: model, side: defender, tags: [gonk], at: [13, 1], diameter: 1.063}
streets:
  - {from: [0, 14.5], to: [22, 14.5], width: 3}
  - {from: [8, 7.5], to: [30, 7.5], width: 3}
  - {from: [9.5, 0], to: [9.5, 14.5], width: 3}
  - {from: [20.5, 7.5], to: [20.5, 22], width: 3}
measures:
  red: 3
  yellow: 7
  green: 12
  reach: 1
  base: 1.063
  token: 1
  lane: 1.25
  centre: 0.5
  tuck: 0.25
  building-length: 6
  building-width: 6
  container-length: 5
  container-width: 2.5
  corner-leg: 4
  corner-thickness: 0.25
  barrier-length: 4
  barrier-width: 1
  obstacle-length: 3
  obstacle-width: 0.5
  ship-length: 30
  ship-width: 9
  bridge-length: 5
  life-saver-spacing: 10
  control-room-length: 2
  crane-length: 8
  crane-width: 4
  boat-length: 4
  boat-width: 2
  walkway-length: 8
  walkway-width: 2
  ladder-length: 1
  ladder-width: 0.5
  area-length: 6
  area-width: 4
  eye: 1.25
  building-height: 4
  container-height: 2.5
  corner-height: 3
  barrier-height: 1.5
  obstacle-height: 0.75
  walkway-height: 0.25
  ladder-height: 3
  area-height: 3
  ship-height: 3
  crane-height: 6
  boat-height: 0.5
options:
  models: [6, 6]
  effort: 0
  board: [30, 22]
  kit:
    format: 1
    name: Large city kit
    units: in
    pieces:
      - {kind: building, size: [6, 6], height: 4, count: 2}
      - {kind: building, size: [8, 6], height: 5, count: 1}
      - {kind: building, size: [6, 4], height: 2.5, count: 3}
      - {kind: building, size: [4, 4], height: 5, count: 2}
      - {kind: building, outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 7], [0, 7]], height: 2.5, count: 1}
      - {kind: container, size: [5, 2.5], height: 2.5, count: 10}
      - {kind: corner, size: [4, 4], height: 3, count: 6}
      - {kind: corner, size: [4, 4], height: 4.5, floors: [2.5], count: 6}
      - {kind: barrier, size: [4, 1], height: 1.5, count: 14}
      - {kind: obstacle, size: [3, 0.5], height: 0.75, count: 20}
      - {kind: walkway, size: [8, 2], height: 0.25, count: 2}
      - {kind: walkway, size: [6, 2], height: 0.25, count: 2}
      - {kind: ladder, size: [1, 0.5], height: 5, count: 4}
      - {kind: ladder, size: [1, 0.5], height: 3, count: 2}
  density: light
  zones_only: true
  secrets: blank
