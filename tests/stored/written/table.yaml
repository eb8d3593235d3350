# What's in the Box?: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Most of the measures below are assumed. Hold your own Limiter and terrain to a tape.
# This file and its seed hold the players' secrets. Hand out the map, not the file.
format: 1
scenario: whats-in-the-box
units: cm
board: [76.2, 55.88]
seed: 2
control: headhunter
choices: {edge: east, head: 6}
eb: 150
teams:
  headhunter: {name: Zoners, street_cred: 3}
  defender: {name: Zoners, street_cred: 3}
roll_off:
  - "Zoners (team 1), on GREEN (d12): 5, + 1 Leader's Tech = 6."
  - "Zoners (team 2), on GREEN (d12): 5, + 1 Leader's Tech = 6."
  - Zoners (team 1) and Zoners (team 2) tie on 6, and roll again.
  - "Zoners (team 1), on GREEN (d12): 2, + 1 Leader's Tech = 3."
  - "Zoners (team 2), on GREEN (d12): 2, + 1 Leader's Tech = 3."
  - Zoners (team 1) and Zoners (team 2) tie on 3, and roll again.
  - "Zoners (team 1), on GREEN (d12): 5, + 1 Leader's Tech = 6."
  - "Zoners (team 2), on GREEN (d12): 7, + 1 Leader's Tech = 8."
  - 'Headhunter: Zoners (team 2); Defender: Zoners (team 1).'
notes:
  - 'The kit lacks 1 container for this scenario. The assumed size stands in: borrow or improvise.'
  - "The terrain is not symmetric: neither the scenario's rules nor the pieces at hand allow a twin, half a turn away, for 2 containers."
  - "The tokens are not symmetric: neither the scenario's rules nor the pieces at hand allow a twin, half a turn away, for 2 objectives."
  - 'The teams are not symmetric: their bases differ in size, or their zones in shape.'
pieces:
  - {id: b1, kind: building, name: Silo, at: [29.21, 51.435], diameter: 8.89, angle: 90}
  - {id: b2, kind: building, name: Silo, at: [46.99, 4.445], diameter: 8.89, angle: 90}
  - {id: c1, kind: container, at: [7.79526, 39.65448], size: [11.999976, 5.999988], angle: 90}
  - {id: c2, kind: container, at: [66.21526, 39.65448], size: [11.999976, 5.999988], angle: 90}
  - {id: c3, kind: container, at: [38.1, 27.94], size: [11.999976, 5.999988], angle: 180}
  - {id: c4, kind: container, at: [9.98474, 16.22552], size: [11.999976, 5.999988], angle: 270}
  - {id: c5, kind: container, at: [64.135, 15.875], size: [12.7, 6.35], angle: 90}
  - {id: x1, kind: obstacle, at: [43.18, 46.99], size: [7.62, 1.27], angle: 90}
  - {id: x2, kind: obstacle, at: [19.685, 29.845], size: [7.62, 1.27], angle: 90}
  - {id: x3, kind: obstacle, at: [37.465, 36.195], size: [7.62, 1.27]}
  - {id: x4, kind: obstacle, at: [38.735, 19.685], size: [7.62, 1.27]}
  - {id: x5, kind: obstacle, at: [56.515, 26.035], size: [7.62, 1.27], angle: 90}
  - {id: x6, kind: obstacle, at: [33.02, 8.89], size: [7.62, 1.27], angle: 90}
  - {id: o1, kind: objective, value: 2, at: [7.79526, 39.65448], diameter: 2.54, on_top_of: c1}
  - {id: o2, kind: objective, value: 8, at: [66.21526, 39.65448], diameter: 2.54, on_top_of: c2}
  - {id: o3, kind: objective, value: 10, at: [38.1, 27.94], diameter: 2.54, on_top_of: c3}
  - {id: o4, kind: objective, value: 6, at: [9.98474, 16.22552], diameter: 2.54, on_top_of: c4}
  - {id: o5, kind: objective, value: 4, at: [64.135, 15.875], diameter: 2.54, on_top_of: c5}
  - {id: h1, kind: model, name: Zoë, side: headhunter, tags: [leader, zoner], at: [71.12, 37.465], diameter: 3.199892, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: h2, kind: model, name: Razor, side: headhunter, at: [69.215, 10.16], diameter: 2.70002, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: h3, kind: model, name: Ganger, side: headhunter, tags: [gonk], at: [69.85, 50.8], diameter: 2.70002, eb: 5}
  - {id: h4, kind: model, name: Ganger, side: headhunter, tags: [gonk], at: [72.39, 44.45], diameter: 2.70002, eb: 5}
  - {id: h5, kind: model, name: Ganger, side: headhunter, tags: [gonk], at: [69.215, 18.415], diameter: 2.70002, eb: 5}
  - {id: d1, kind: model, name: Zoë, side: defender, tags: [leader, zoner], at: [48.895, 11.43], diameter: 3.199892, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: d2, kind: model, name: Razor, side: defender, at: [30.48, 29.21], diameter: 2.70002, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: d3, kind: model, name: Ganger, side: defender, tags: [gonk], at: [40.64, 8.255], diameter: 2.70002, eb: 5}
  - {id: d4, kind: model, name: Ganger, side: defender, tags: [gonk], at: [20.955, 24.765], diameter: 2.70002, eb: 5}
  - {id: d5, kind: model, name: Ganger, side: defender, tags: [gonk], at: [42.545, 15.24], diameter: 2.70002, eb: 5}
streets:
  - {from: [0, 27.94], to: [76.2, 27.94], width: 11.43}
  - {from: [38.1, 0], to: [38.1, 55.88], width: 8.89}
measures:
  red: 7.62
  yellow: 19.05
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
  teams:
    - {format: 1, name: Zoners, street_cred: 3, models: [{name: Zoë, rank: leader, eb: 30, base: 32mm, keywords: [zoner], skills: {influence: 2, tech: 1}}, {name: Razor, eb: 20, base: 27mm, skills: {influence: 1, melee: 2}}, {name: Ganger, rank: gonk, eb: 5, base: 27mm, count: 3}]}
    - {format: 1, name: Zoners, street_cred: 3, models: [{name: Zoë, rank: leader, eb: 30, base: 32mm, keywords: [zoner], skills: {influence: 2, tech: 1}}, {name: Razor, eb: 20, base: 27mm, skills: {influence: 1, melee: 2}}, {name: Ganger, rank: gonk, eb: 5, base: 27mm, count: 3}]}
  kit:
    format: 1
    name: My shelf
    units: in
    pieces:
      - {kind: building, name: Noodle bar, size: [6, 4], count: 1}
      - {kind: building, outline: [[0, 0], [6, 0], [3, 4.5]], count: 1}
      - {kind: building, name: Silo, diameter: 3.5, count: 2}
      - {kind: container, size: [4.7244, 2.3622], count: 4}
      - {kind: obstacle, size: [3, 0.5], count: 6}
  density: normal
  effort: 1
  symmetric: true
  measures: {yellow: 7.5}
  eb: 150
  units: cm
