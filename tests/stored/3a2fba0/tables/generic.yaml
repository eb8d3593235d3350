# Three Beacons: an unofficial setup for Any skirmish game, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
format: 1
scenario: three-beacons
units: in
board: [36, 36]
seed: 1
control: attacker
choices: {edge: east}
pieces:
  - {id: c1, kind: container, at: [21.5, 26.25], size: [5, 2.5], height: 2.5}
  - {id: c2, kind: container, at: [27.5, 14.25], size: [5, 2.5], height: 2.5}
  - {id: c3, kind: container, at: [9, 9.25], size: [5, 2.5], height: 2.5}
  - {id: c4, kind: container, at: [21.5, 9.25], size: [5, 2.5], height: 2.5}
  - {id: c5, kind: container, at: [32.75, 8.5], size: [5, 2.5], height: 2.5, angle: 90}
  - {id: r1, kind: corner, at: [11, 25], size: [4, 4], height: 3}
  - {id: r2, kind: corner, at: [17, 30], size: [4, 4], height: 3, angle: 180}
  - {id: r3, kind: corner, at: [13, 19], size: [4, 4], height: 3}
  - {id: r4, kind: corner, at: [19, 23], size: [4, 4], height: 3, angle: 180}
  - {id: w1, kind: barrier, at: [17, 32.5], size: [4, 1], height: 1.5}
  - {id: w2, kind: barrier, at: [25, 17.5], size: [4, 1], height: 1.5}
  - {id: w3, kind: barrier, at: [25, 22.5], size: [4, 1], height: 1.5}
  - {id: w4, kind: barrier, at: [32, 22.5], size: [4, 1], height: 1.5}
  - {id: w5, kind: barrier, at: [15, 10.5], size: [4, 1], height: 1.5}
  - {id: x1, kind: obstacle, at: [13.5, 32.75], size: [3, 0.5], height: 0.75}
  - {id: x2, kind: obstacle, at: [28.5, 17.25], size: [3, 0.5], height: 0.75}
  - {id: o1, kind: objective, at: [18, 24], diameter: 1}
  - {id: o2, kind: objective, at: [18, 13], diameter: 1}
  - {id: o3, kind: objective, at: [17.5, 3], diameter: 1}
  - {id: a1, kind: model, side: attacker, at: [1, 31], diameter: 1.2598}
  - {id: a2, kind: model, side: attacker, at: [4.5, 29], diameter: 1.2598}
  - {id: a3, kind: model, side: attacker, at: [4.75, 19], diameter: 1.2598}
  - {id: d1, kind: model, side: defender, at: [30.75, 26.25], diameter: 1.2598}
  - {id: d2, kind: model, side: defender, at: [32.5, 27], diameter: 1.2598}
  - {id: d3, kind: model, side: defender, at: [32.5, 31.5], diameter: 1.2598}
streets:
  - {from: [0, 11.75], to: [36, 11.75], width: 2}
  - {from: [0, 24.25], to: [36, 24.25], width: 2}
  - {from: [5.5, 0], to: [5.5, 11.75], width: 2}
  - {from: [18, 0], to: [18, 11.75], width: 2}
  - {from: [30.5, 0], to: [30.5, 11.75], width: 2}
  - {from: [11.75, 11.75], to: [11.75, 24.25], width: 2}
  - {from: [24.25, 11.75], to: [24.25, 24.25], width: 2}
  - {from: [5.5, 24.25], to: [5.5, 36], width: 2}
  - {from: [18, 24.25], to: [18, 36], width: 2}
  - {from: [30.5, 24.25], to: [30.5, 36], width: 2}
measures:
  base: 1.2598
  token: 1
  eye: 1.25
  lane: 1.5
  cover: 3
  centre: 0.5
  building-length: 6
  building-width: 5
  building-height: 4
  corner-leg: 4
  corner-thickness: 0.25
  corner-height: 3
  container-length: 5
  container-width: 2.5
  container-height: 2.5
  barrier-length: 4
  barrier-width: 1
  barrier-height: 1.5
  obstacle-length: 3
  obstacle-width: 0.5
  obstacle-height: 0.75
  area-length: 6
  area-width: 4
  area-height: 3
  walkway-length: 8
  walkway-width: 2
  walkway-height: 0.25
  ladder-length: 1
  ladder-width: 0.5
  ladder-height: 3
  zone: 6
  clear: 6
  apart: 8
options: {models: [3, 3], effort: 0, board: [36, 36], kit: assumed, density: light}
