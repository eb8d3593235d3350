# Dead Drop: an unofficial setup for Cyberpunk RED: Combat Zone, by Battlespace.
# Most of the measures below are assumed. Hold your own Limiter and terrain to a tape.
# This file and its seed hold the players' secrets. Hand out the map, not the file.
format: 1
scenario:
  id: dead-drop
  name: Dead Drop
  summary: The package is in one of three lockers, and only the watcher knows which.
  roles: [courier, watcher]
  control: courier
  roll_off: {die: red, add: influence, reroll: true, may_swap: true}
  choices:
    edge: {by: courier, among: short-edges}
    package:
      by: watcher
      called: the locker with the package
      secret: true
      among_pieces: {kind: container}
  setup:
    - {kind: container, count: 3}
  no_more: container
  rules:
    - {id: courier-deploys, pieces: {kind: model, side: courier}, fully_within: {distance: red, of: edge}}
    - {id: watcher-deploys, pieces: {kind: model, side: watcher}, fully_in: {half_at: {opposite: edge}}}
    - {id: three-lockers, pieces: {kind: container}, count: {exactly: 3}}
    - {id: lockers-far-from-courier, pieces: {kind: container}, at_least: {distance: green, from: edge}}
    - {id: lockers-apart, pieces: {kind: container}, at_least: {distance: red, from: {kind: container}}}
  briefing:
    setup:
      - The courier picks a short edge (here {edge}) and deploys fully within {red} of it.
      - Three containers, the lockers, stand {green} or more from that edge, and RED or more apart.
      - The watcher secretly notes which locker holds the package, then deploys fully in {half_at opposite edge}.
    rules:
      - 'Search (an action, no roll): a courier touching a locker asks whether the package is in it. If so, that model now carries it, and its activation ends.'
      - A carrier who is taken out drops it. Mark the spot; a courier touching the mark picks it up with an action.
      - A player who takes Control must spend an Action token, or else Inspire.
    win:
      - The courier wins when the carrier touches {edge}, or when no watcher is left.
      - The watcher wins once the courier has lost {over-half of courier models}, or as the courier Inspires for the sixth time.
units: in
board: [30, 22]
seed: 1
control: courier
choices: {edge: west}
teams: {courier: {name: Zoners, street_cred: 3}, watcher: {name: Zoners, street_cred: 3}}
roll_off:
  - 'Zoners (team 1), on RED (d6): 2, + 3 total Influence (none given for 3 of 5 models) = 5.'
  - 'Zoners (team 2), on RED (d6): 1 (Fumble), then 5, + 3 total Influence (none given for 3 of 5 models) = 8.'
  - 'Courier: Zoners (team 2); Watcher: Zoners (team 1). As the winner, Zoners (team 2) may swap roles.'
pieces:
  - {id: b1, kind: building, at: [7.5, 14], outline: [[0, 0], [6, 0], [3, 4.5]], angle: 90}
  - {id: b2, kind: building, name: Silo, at: [11, 8.25], diameter: 3.5, angle: 90}
  - {id: b3, kind: building, name: Noodle bar, at: [5, 7], size: [6, 4], angle: 90}
  - {id: b4, kind: building, name: Silo, at: [23.75, 1.75], diameter: 3.5, angle: 90}
  - {id: c1, kind: container, at: [17.319, 16.362], size: [4.7244, 2.3622], angle: 90}
  - {id: c2, kind: container, at: [27.181, 16.388], size: [4.7244, 2.3622], angle: 270}
  - {id: c3, kind: container, at: [17.431, 7.638], size: [4.7244, 2.3622], angle: 270}
  - {id: x1, kind: obstacle, at: [12.5, 18.5], size: [3, 0.5], angle: 90}
  - {id: x2, kind: obstacle, at: [12.5, 12.5], size: [3, 0.5], angle: 90}
  - {id: x3, kind: obstacle, at: [21.25, 12.5], size: [3, 0.5], angle: 90}
  - {id: x4, kind: obstacle, at: [26.5, 9.75], size: [3, 0.5]}
  - {id: x5, kind: obstacle, at: [14.25, 3.25], size: [3, 0.5]}
  - {id: x6, kind: obstacle, at: [17.25, 3.25], size: [3, 0.5]}
  - {id: co1, kind: model, name: Zoë, side: courier, tags: [leader, zoner], at: [2.25, 6.5], diameter: 1.2598, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: co2, kind: model, name: Razor, side: courier, at: [2.25, 9.25], diameter: 1.063, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: co3, kind: model, name: Ganger, side: courier, tags: [gonk], at: [2.25, 3.75], diameter: 1.063, eb: 5}
  - {id: co4, kind: model, name: Ganger, side: courier, tags: [gonk], at: [1.5, 14.75], diameter: 1.063, eb: 5}
  - {id: co5, kind: model, name: Ganger, side: courier, tags: [gonk], at: [2.25, 17.75], diameter: 1.063, eb: 5}
  - {id: wa1, kind: model, name: Zoë, side: watcher, tags: [leader, zoner], at: [22.25, 15.5], diameter: 1.2598, eb: 30, skills: {influence: 2, tech: 1}}
  - {id: wa2, kind: model, name: Razor, side: watcher, at: [21.5, 10.25], diameter: 1.063, eb: 20, skills: {influence: 1, melee: 2}}
  - {id: wa3, kind: model, name: Ganger, side: watcher, tags: [gonk], at: [19.25, 7], diameter: 1.063, eb: 5}
  - {id: wa4, kind: model, name: Ganger, side: watcher, tags: [gonk], at: [19.5, 14.5], diameter: 1.063, eb: 5}
  - {id: wa5, kind: model, name: Ganger, side: watcher, tags: [gonk], at: [24.25, 8.75], diameter: 1.063, eb: 5}
streets:
  - {from: [0, 12], to: [30, 12], width: 4}
  - {from: [14.5, 0], to: [14.5, 22], width: 3.5}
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
secrets: {package: {value: c2, known_to: [watcher]}}
