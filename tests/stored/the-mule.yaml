# The Mule: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Most of the measures below are assumed. Hold your own Limiter and terrain to a tape.
# This file and its seed hold the players' secrets. Hand out the map, not the file.
format: 1
scenario: the-mule
units: cm
board: [76.2, 55.88]
seed: 1
control: attacker
choices: {edge: east}
pieces:
  - {id: b1, kind: building, at: [33.02, 38.1], size: [15.24, 10.16], angle: 90}
  - {id: c1, kind: container, at: [8.255, 36.83], size: [12.7, 6.35], angle: 270}
  - {id: c2, kind: container, at: [62.23, 13.335], size: [12.7, 6.35], angle: 180}
  - {id: r1, kind: corner, at: [55.88, 48.26], size: [10.16, 10.16], angle: 270}
  - {id: r2, kind: corner, at: [68.58, 30.48], size: [10.16, 10.16], angle: 90}
  - {id: w1, kind: barrier, at: [44.45, 27.94], size: [10.16, 2.54], angle: 90}
  - {id: w2, kind: barrier, at: [13.97, 17.78], size: [10.16, 2.54], angle: 90}
  - {id: w3, kind: barrier, at: [29.21, 10.16], size: [10.16, 2.54], angle: 90}
  - {id: w4, kind: barrier, at: [46.99, 10.16], size: [10.16, 2.54], angle: 90}
  - {id: x1, kind: obstacle, at: [19.685, 46.99], size: [7.62, 1.27], angle: 90}
  - {id: x2, kind: obstacle, at: [44.45, 48.895], size: [7.62, 1.27]}
  - {id: x3, kind: obstacle, at: [47.625, 44.45], size: [7.62, 1.27], angle: 90}
  - {id: x4, kind: obstacle, at: [8.89, 13.335], size: [7.62, 1.27]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [70.485, 29.845], diameter: 2.70002}
  - {id: a2, kind: model, side: attacker, at: [71.12, 37.465], diameter: 2.70002}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [70.485, 8.89], diameter: 2.70002}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [1.35636, 31.115], diameter: 2.70002}
  - {id: d2, kind: model, side: defender, at: [1.35636, 38.735], diameter: 2.70002}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [1.35636, 14.605], diameter: 2.70002}
streets:
  - {from: [24.13, 0], to: [24.13, 55.88], width: 7.62}
  - {from: [52.07, 0], to: [52.07, 55.88], width: 7.62}
  - {from: [0, 26.67], to: [76.2, 26.67], width: 7.62}
measures:
  red: 7.62
  yellow: 17.78
  green: 30.48
  reach: 2.54
  base: 2.70002
  token: 2.54
  lane: 3.175
  centre: 1.27
  tuck: 0.635
  building-length: 15.24
  building-width: 15.24
  container-length: 12.7
  container-width: 6.35
  corner-leg: 10.16
  corner-thickness: 0.635
  barrier-length: 10.16
  barrier-width: 2.54
  obstacle-length: 7.62
  obstacle-width: 1.27
  ship-length: 76.2
  ship-width: 22.86
  bridge-length: 12.7
  life-saver-spacing: 25.4
  control-room-length: 5.08
  crane-length: 20.32
  crane-width: 10.16
  boat-length: 10.16
  boat-width: 5.08
options:
  board: [30, 22]
  models: [3, 3]
  kit: starter
  density: light
  effort: 1
  choices: {mule: d2}
  units: cm
secrets: {mule: {value: d2, known_to: [defender]}}
