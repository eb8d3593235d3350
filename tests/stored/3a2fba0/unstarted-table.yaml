# Recovery: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
format: 1
scenario: recovery
units: in
board: [30, 22]
seed: 2
control: attacker
players_place: true
pieces:
  - {id: b1, kind: building, at: [21.5, 4], size: [6, 4], height: 2.5}
  - {id: c1, kind: container, at: [8, 17.25], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: c2, kind: container, at: [15, 11], size: [5, 2.5], height: 2.5, angle: 90}
  - {id: r1, kind: corner, at: [9, 10], size: [4, 4], height: 4.5, floors: [2.5], angle: 90}
  - {id: r2, kind: corner, at: [25, 10], size: [4, 4], height: 4.5, floors: [2.5], angle: 90}
  - {id: r3, kind: corner, at: [14, 6], size: [4, 4], height: 3, angle: 180}
  - {id: w1, kind: barrier, at: [22.5, 16.5], size: [4, 1], height: 1.5}
  - {id: w2, kind: barrier, at: [18.5, 11], size: [4, 1], height: 1.5, angle: 90}
  - {id: w3, kind: barrier, at: [6, 6], size: [4, 1], height: 1.5, angle: 90}
  - {id: w4, kind: barrier, at: [27, 4], size: [4, 1], height: 1.5, angle: 90}
  - {id: x1, kind: obstacle, at: [18.75, 14.5], size: [3, 0.5], height: 0.75, angle: 90}
  - {id: a1, kind: model, side: attacker, tags: [leader], diameter: 1.063}
  - {id: a2, kind: model, side: attacker, diameter: 1.063}
  - {id: d1, kind: model, side: defender, tags: [leader], diameter: 1.063}
  - {id: d2, kind: model, side: defender, diameter: 1.063}
streets:
  - {from: [0, 7], to: [30, 7], width: 2}
  - {from: [0, 15], to: [30, 15], width: 2}
  - {from: [4.5, 0], to: [4.5, 7], width: 2}
  - {from: [15, 0], to: [15, 7], width: 2}
  - {from: [25.5, 0], to: [25.5, 7], width: 2}
  - {from: [9.75, 7], to: [9.75, 15], width: 2}
  - {from: [20.25, 7], to: [20.25, 15], width: 2}
  - {from: [4.5, 15], to: [4.5, 22], width: 2}
  - {from: [15, 15], to: [15, 22], width: 2}
  - {from: [25.5, 15], to: [25.5, 22], width: 2}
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
  models: [2, 2]
  effort: 0
  players_place: true
  board: [30, 22]
  kit: starter
  density: light
