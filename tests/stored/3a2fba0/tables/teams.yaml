# The Mule: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Some of the measures below are assumed. Hold your own to a tape.
# This file and its seed hold the players' secrets. Hand out the map, not the file.
format: 1
scenario: the-mule
units: cm
board: [76.2, 55.88]
seed: 1
control: attacker
choices: {edge: east}
teams: {attacker: {name: Zoners, street_cred: 3}, defender: {name: Zoners, street_cred: 3}}
roll_off:
  - 'Zoners (team 1), on RED (d6): 3, + 3 total Influence (none given for 3 of 5 models) = 6.'
  - 'Zoners (team 2), on RED (d6): 4, + 3 total Influence (none given for 3 of 5 models) = 7.'
  - 'Attacker: Zoners (team 2); Defender: Zoners (team 1). As the winner, Zoners (team 2) may swap roles.'
pieces:
  - {id: b1, kind: building, at: [9.92124, 27.61996], size: [15.24, 10.16], height: 6.35, angle: 90}
  - {id: c1, kind: container, at: [44.35094, 32.17418], size: [12.7, 6.35], height: 6.35}
  - {id: c2, kind: container, at: [59.17438, 26.64968], size: [12.7, 6.35], height: 6.35, angle: 270}
  - {id: r1, kind: corner, at: [25.00122, 19.99996], size: [10.16, 10.16], height: 7.62}
  - {id: r2, kind: corner, at: [35.99942, 5.00126], size: [10.16, 10.16], height: 7.62, angle: 90}
  - {id: r3, kind: corner, at: [51.00066, 5.00126], size: [10.16, 10.16], height: 7.62, angle: 90}
  - {id: w1, kind: barrier, at: [15.07998, 42.27068], size: [10.16, 2.54], height: 3.81}
  - {id: w2, kind: barrier, at: [35.07994, 42.27068], size: [10.16, 2.54], height: 3.81}
  - {id: w3, kind: barrier, at: [67.7291, 41.07942], size: [10.16, 2.54], height: 3.81, angle: 90}
  - {id: x1, kind: obstacle, at: [39.80942, 48.63592], size: [7.62, 1.27], height: 1.905}
  - {id: x2, kind: obstacle, at: [59.57062, 14.36624], size: [7.62, 1.27], height: 1.905}
  - {id: x3, kind: obstacle, at: [67.19062, 14.36624], size: [7.62, 1.27], height: 1.905}
  - {id: a1, kind: model, name: Zoë, side: attacker, tags: [leader, zoner], at: [74.00036, 24.00046], diameter: 3.199892, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: a2, kind: model, name: Razor, side: attacker, at: [71.00062, 19.99996], diameter: 2.70002, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: a3, kind: model, name: Ganger, side: attacker, tags: [gonk], at: [71.00062, 45.00118], diameter: 2.70002, eb: 5}
  - {id: a4, kind: model, name: Ganger, side: attacker, tags: [gonk], at: [72.9996, 35.0012], diameter: 2.70002, eb: 5}
  - {id: a5, kind: model, name: Ganger, side: attacker, tags: [gonk], at: [69.99986, 5.00126], diameter: 2.70002, eb: 5}
  - {id: d1, kind: model, name: Zoë, side: defender, tags: [leader, zoner], at: [1.60528, 36.83], diameter: 3.199892, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: d2, kind: model, name: Razor, side: defender, at: [1.35636, 53.975], diameter: 2.70002, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: d3, kind: model, name: Ganger, side: defender, tags: [gonk], at: [1.35636, 33.655], diameter: 2.70002, eb: 5}
  - {id: d4, kind: model, name: Ganger, side: defender, tags: [gonk], at: [1.35636, 27.305], diameter: 2.70002, eb: 5}
  - {id: d5, kind: model, name: Ganger, side: defender, tags: [gonk], at: [1.35636, 41.91], diameter: 2.70002, eb: 5}
streets:
  - {from: [0, 17.78], to: [76.2, 17.78], width: 5.08}
  - {from: [0, 38.1], to: [76.2, 38.1], width: 5.08}
  - {from: [38.1, 0], to: [38.1, 17.78], width: 5.08}
  - {from: [22.86, 17.78], to: [22.86, 38.1], width: 5.08}
  - {from: [53.34, 17.78], to: [53.34, 38.1], width: 5.08}
  - {from: [38.1, 38.1], to: [38.1, 55.88], width: 5.08}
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
  walkway-length: 20.32
  walkway-width: 5.08
  ladder-length: 2.54
  ladder-width: 1.27
  area-length: 15.24
  area-width: 10.16
  eye: 3.175
  building-height: 10.16
  container-height: 6.35
  corner-height: 7.62
  barrier-height: 3.81
  obstacle-height: 1.905
  walkway-height: 0.635
  ladder-height: 7.62
  area-height: 7.62
  ship-height: 7.62
  crane-height: 15.24
  boat-height: 1.27
options:
  effort: 0
  board: [30, 22]
  kit: starter
  density: light
  units: cm
  teams:
    - {format: 1, name: Zoners, street_cred: 3, models: [{name: Zoë, rank: leader, eb: 30, base: 32mm, keywords: [zoner], skills: {influence: 2, tech: 1}}, {name: Razor, eb: 20, base: 27mm, skills: {influence: 1, melee: 2}}, {name: Ganger, rank: gonk, eb: 5, base: 27mm, count: 3}]}
    - {format: 1, name: Zoners, street_cred: 3, models: [{name: Zoë, rank: leader, eb: 30, base: 32mm, keywords: [zoner], skills: {influence: 2, tech: 1}}, {name: Razor, eb: 20, base: 27mm, skills: {influence: 1, melee: 2}}, {name: Ganger, rank: gonk, eb: 5, base: 27mm, count: 3}]}
secrets: {mule: {value: d1, known_to: [defender]}}
