# Data Sweep: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
format: 1
scenario: data-sweep
units: in
board: [36, 30]
seed: 3
control: attacker
choices: {half: south-east}
pieces:
  - {id: b1, kind: building, at: [12, 23], size: [6, 4], height: 2.5}
  - {id: b2, kind: building, at: [21.5, 20.5], size: [4, 4], height: 5, angle: 90}
  - {id: b3, kind: building, at: [12, 16], size: [6, 4], height: 2.5}
  - {id: b4, kind: building, at: [28.5, 11.5], size: [4, 4], height: 5}
  - {id: c1, kind: container, at: [30, 23.75], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: c2, kind: container, at: [30, 23.75], size: [5, 2.5], height: 2.5, angle: 180, on_top_of: c1}
  - {id: c3, kind: container, at: [9.75, 5], size: [5, 2.5], height: 2.5, angle: 270}
  - {id: c4, kind: container, at: [9.75, 5], size: [5, 2.5], height: 2.5, angle: 270, on_top_of: c3}
  - {id: c5, kind: container, at: [21, 6.25], size: [5, 2.5], height: 2.5, angle: 180}
  - {id: r1, kind: corner, at: [3.5, 25], size: [4, 4], height: 4.5, floors: [2.5], angle: 270}
  - {id: r2, kind: corner, at: [1.5, 15.5], size: [4, 4], height: 4.5, floors: [2.5]}
  - {id: r3, kind: corner, at: [6.5, 8.5], size: [4, 4], height: 3, angle: 90}
  - {id: r4, kind: corner, at: [21, 10.5], size: [4, 4], height: 4.5, floors: [2.5], angle: 90}
  - {id: r5, kind: corner, at: [26.5, 13.5], size: [4, 4], height: 3}
  - {id: r6, kind: corner, at: [32.5, 19.5], size: [4, 4], height: 3, angle: 180}
  - {id: r7, kind: corner, at: [26.5, 7], size: [4, 4], height: 3, angle: 270}
  - {id: w1, kind: barrier, at: [17, 24.5], size: [4, 1], height: 1.5}
  - {id: w2, kind: barrier, at: [23.5, 28], size: [4, 1], height: 1.5, angle: 90}
  - {id: w3, kind: barrier, at: [23, 12.5], size: [4, 1], height: 1.5, angle: 90}
  - {id: w4, kind: barrier, at: [23, 16.5], size: [4, 1], height: 1.5, angle: 90}
  - {id: w5, kind: barrier, at: [3.5, 2], size: [4, 1], height: 1.5, angle: 90}
  - {id: w6, kind: barrier, at: [16.5, 8.5], size: [4, 1], height: 1.5, angle: 90}
  - {id: w7, kind: barrier, at: [32.5, 6.5], size: [4, 1], height: 1.5}
  - {id: x1, kind: obstacle, at: [20.5, 24.25], size: [3, 0.5], height: 0.75}
  - {id: x2, kind: obstacle, at: [21.5, 26.25], size: [3, 0.5], height: 0.75}
  - {id: x3, kind: obstacle, at: [1.5, 3.75], size: [3, 0.5], height: 0.75}
  - {id: k1, kind: walkway, at: [12, 19.5], size: [8, 2], height: 0.25, angle: 90, on_top_of: [b1, b3]}
  - {id: l1, kind: ladder, at: [12, 25.25], size: [1, 0.5], height: 5}
  - {id: l2, kind: ladder, at: [30, 25.25], size: [1, 0.5], height: 5}
  - {id: l3, kind: ladder, at: [8.25, 5], size: [1, 0.5], height: 5, angle: 90}
  - {id: o1, kind: objective, at: [33, 25.5], diameter: 1}
  - {id: o2, kind: objective, at: [9, 13], diameter: 1}
  - {id: o3, kind: objective, at: [18, 15], diameter: 1}
  - {id: o4, kind: objective, at: [18, 15], diameter: 1, on_top_of: o3}
  - {id: o5, kind: objective, at: [29, 17], diameter: 1}
  - {id: o6, kind: objective, at: [3.5, 4.5], diameter: 1}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [26.5, 2], diameter: 1.063}
  - {id: a2, kind: model, side: attacker, at: [21.75, 2.25], diameter: 1.063}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [14.25, 27.75], diameter: 1.063}
  - {id: d2, kind: model, side: defender, at: [17, 28], diameter: 1.063}
streets:
  - {from: [0, 9], to: [26.5, 9], width: 3}
  - {from: [15, 21], to: [19.5, 21], width: 3}
  - {from: [23.5, 21], to: [36, 21], width: 3}
  - {from: [11, 9], to: [11, 14], width: 3}
  - {from: [11, 25], to: [11, 30], width: 3}
  - {from: [25, 0], to: [25, 21], width: 3}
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
  effort: 1
  board: [36, 30]
  kit: city
  density: normal
  plan: crossroads
