# CQB Raid: an unofficial setup for Modern CQB, by Battlespace.
# This file and its seed hold the defenders' secrets. Hand the response player their map, not the file.
format: 1
scenario: cqb-raid
units: sq
board: [16, 10]
seed: 1
control: response
choices: {mission: arrest-leader}
notes: ['NIS turned over the marker at G3 (hall): it hid a civilian.']
doctrine: {response: nis, hostile: charter-wardens}
entries: [front]
routes: [[hall, loft]]
site:
  name: Lock-up
  rooms:
    - {id: hall, floor: 0, outline: [[0, 0], [6, 0], [6, 4], [0, 4]], status: concealed, posture: watch}
    - {id: store, floor: 0, outline: [[6, 0], [12, 0], [12, 6], [6, 6]], holes: [[[8, 2], [9, 2], [9, 3], [8, 3]]], status: concealed, posture: anchor}
    - {id: loft, floor: 1, outline: [[0, 0], [6, 0], [6, 4], [0, 4]], status: concealed, posture: fallback}
  openings:
    - {id: front, kind: door, between: [outside, hall], at: [3.5, 0], state: locked}
    - {id: inner, kind: door, between: [hall, store], at: [6, 1.5], state: sealed, tags: [keycard]}
    - {id: up, kind: stairs, between: [hall, loft], at: [0.5, 3.5], angle: 90}
pieces:
  - {id: lamp, kind: light, room: hall, at: [4.5, 2.5], diameter: 1}
  - {id: o1, kind: objective, name: Radio set, room: loft, at: [0.5, 2.5], diameter: 1}
  - {id: e1, kind: evidence, name: Contact book, room: store, value: being-destroyed, at: [7.5, 5.5], diameter: 1}
  - {id: b1, kind: barricade, room: hall, at: [3.5, 0.5], size: [1, 1], covers: front}
  - {id: cam1, kind: camera, room: outside, at: [5.5, -1.5], diameter: 1, covers: front}
  - {id: cam2, kind: camera, room: loft, at: [5.5, 3.5], diameter: 1, covers: up}
  - {id: cam3, kind: camera, room: store, at: [11.5, 0.5], diameter: 1, covers: inner}
  - {id: c1, kind: concealment, room: hall, at: [2.5, 3.5], diameter: 1}
  - {id: c2, kind: concealment, room: store, at: [7.5, 0.5], diameter: 1}
  - {id: c3, kind: concealment, room: hall, at: [3.5, 3.5], diameter: 1}
  - {id: c4, kind: concealment, room: store, at: [11.5, 5.5], diameter: 1}
  - {id: c5, kind: concealment, room: loft, at: [2.5, 0.5], diameter: 1}
  - {id: c6, kind: concealment, room: loft, at: [5.5, 0.5], diameter: 1}
  - {id: c7, kind: concealment, room: store, at: [7.5, 2.5], diameter: 1}
  - {id: h1, kind: model, side: hostile, profile: strong, hidden_by: c7, tags: [leader], diameter: 1}
  - {id: h2, kind: model, side: hostile, profile: weak, hidden_by: c6, diameter: 1}
  - {id: h3, kind: model, side: hostile, profile: weak, hidden_by: c6, diameter: 1}
  - {id: h4, kind: model, side: hostile, profile: weak, hidden_by: c3, tags: [overwatch], diameter: 1, covers: front}
  - {id: h5, kind: model, side: hostile, profile: weak, hidden_by: c3, diameter: 1}
  - {id: v1, kind: civilian, room: hall, at: [0.5, 1.5], diameter: 1}
  - {id: v2, kind: civilian, room: hall, tags: [revealed], at: [4.5, 0.5], diameter: 1}
  - {id: t1, kind: trap, room: store, value: magnetic-lock, at: [6.5, 1.5], diameter: 1, covers: inner}
  - {id: t2, kind: trap, room: hall, value: smoke-dump, at: [3.5, 1.5], diameter: 1}
  - {id: r1, kind: model, side: response, profile: team-lead, tags: [leader], diameter: 1, reserve: true}
  - {id: r2, kind: model, side: response, profile: breacher, diameter: 1, reserve: true}
  - {id: r3, kind: model, side: response, profile: shield, diameter: 1, reserve: true}
  - {id: r4, kind: model, side: response, profile: medic, diameter: 1, reserve: true}
  - {id: x1, kind: extraction, room: outside, at: [2, -1], size: [2, 2]}
measures: {base: 1, extraction: 2, dwelling-cell: 2}
options:
  models: [4, 5]
  effort: 1
  site:
    name: Lock-up
    rooms:
      - {id: hall, floor: 0, outline: [[0, 0], [6, 0], [6, 4], [0, 4]]}
      - {id: store, floor: 0, outline: [[6, 0], [12, 0], [12, 6], [6, 6]], holes: [[[8, 2], [9, 2], [9, 3], [8, 3]]]}
      - {id: loft, floor: 1, outline: [[0, 0], [6, 0], [6, 4], [0, 4]]}
    openings:
      - {id: front, kind: door, between: [outside, hall], at: [3.5, 0], state: locked}
      - {id: inner, kind: door, between: [hall, store], at: [6, 1.5], state: closed}
      - {id: up, kind: stairs, between: [hall, loft], at: [0.5, 3.5], angle: 90}
    pieces:
      - {id: lamp, kind: light, room: hall, at: [4.5, 2.5], diameter: 1}
