# A tournament mission for three sizes of table, with scoring sectors and a band that nobody starts in.
id: relay-rooms
name: Relay Rooms
game: generic
roles: [red, blue]
board: [48, 48]
measures: {depth: 12, band: 8}
choices:
  edge: {by: blue, among: long-edges}
places:
  exclusion-zone: {around: {midline: edge}, distance: band}
  masts: [{point: [25%, 50%]}, {point: [75%, 50%]}]
  sectors: {around: masts, distance: 4}
groups:
  armoury: {called: armoury, among: {kind: building}, nearest_centre: 1}
  console: {called: console, among: {kind: objective}, nearest_centre: 1}
shown: [{group: armoury}]
setup:
  - {kind: building, group: armoury}
  - {kind: objective, group: console}
  - {kind: objective, count: 2}
rules:
  - {id: armoury, pieces: {group: armoury}, centred: {distance: 0, of: centre}}
  - {id: console, pieces: {group: console}, inside: {group: armoury}}
  - {id: masts, pieces: {kind: objective, not: {group: console}}, centred: {distance: 0, of: masts}}
  - {id: sectors-open, pieces: {kind: building, in: sectors}, count: {at_most: 0}}
  - {id: blue-deploys, pieces: {side: blue}, fully_within: {distance: depth, of: edge}}
  - {id: red-deploys, pieces: {side: red}, fully_within: {distance: depth, of: {opposite: edge}}}
  - {id: no-drops, pieces: {kind: model}, outside: exclusion-zone}
boards:
  - {under: [48, 48], measures: {depth: 9, band: 6}}
  - {under: [48, 32], measures: {depth: 8, band: 4}, places: {sectors: {around: masts, distance: 3}}}
briefing:
  rules: Nobody may arrive by air in {exclusion-zone}.
  win: Each round, score a point for each of {sectors} in which you have more models, and two for the console.
