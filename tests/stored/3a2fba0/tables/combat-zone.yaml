# Recovery: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
format: 1
scenario: recovery
units: in
board: [30, 22]
seed: 1
control: attacker
choices: {edge: east}
pieces:
  - {id: b1, kind: building, at: [18, 3], size: [6, 4], height: 2.5, angle: 90}
  - {id: c1, kind: container, at: [11.5, 17.25], size: [5, 2.5], height: 2.5}
  - {id: c2, kind: container, at: [15, 11], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: r1, kind: corner, at: [16, 20], size: [4, 4], height: 4.5, floors: [2.5], angle: 270}
  - {id: r2, kind: corner, at: [20, 8], size: [4, 4], height: 4.5, floors: [2.5], angle: 90}
  - {id: r3, kind: corner, at: [22, 8], size: [4, 4], height: 3}
  - {id: w1, kind: barrier, at: [21, 16.5], size: [4, 1], height: 1.5}
  - {id: w2, kind: barrier, at: [8, 9.5], size: [4, 1], height: 1.5}
  - {id: w3, kind: barrier, at: [12, 5.5], size: [4, 1], height: 1.5}
  - {id: x1, kind: obstacle, at: [5.25, 15.5], size: [3, 0.5], height: 0.75, angle: 90}
  - {id: x2, kind: obstacle, at: [24.5, 16.25], size: [3, 0.5], height: 0.75}
  - {id: x3, kind: obstacle, at: [9.5, 13.75], size: [3, 0.5], height: 0.75}
  - {id: o1, kind: objective, at: [13, 19], diameter: 1}
  - {id: o2, kind: objective, at: [19, 17.5], diameter: 1}
  - {id: o3, kind: objective, at: [14, 13], diameter: 1}
  - {id: o4, kind: objective, at: [20, 7.5], diameter: 1}
  - {id: o5, kind: objective, at: [14, 3.5], diameter: 1}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [28.5, 3], diameter: 1.063}
  - {id: a2, kind: model, side: attacker, at: [28.5, 20.5], diameter: 1.063}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [28.5, 14.5], diameter: 1.063}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [1, 20], diameter: 1.063}
  - {id: d2, kind: model, side: defender, at: [2, 11], diameter: 1.063}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [2, 3.5], diameter: 1.063}
streets:
  - {from: [0, 7], to: [30, 7], width: 2}
  - {from: [0, 15], to: [30, 15], width: 2}
  - {from: [15, 0], to: [15, 7], width: 2}
  - {from: [9, 7], to: [9, 15], width: 2}
  - {from: [21, 7], to: [21, 15], width: 2}
  - {from: [15, 15], to: [15, 22], width: 2}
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
options: {models: [3, 3], effort: 0, board: [30, 22], kit: starter, density: light}
