# CQB Raid: an unofficial setup for Modern CQB, by Battlespace.
# This file and its seed hold the defenders' secrets. Hand the response player their map, not the file.
format: 1
scenario: cqb-raid
units: sq
board: [16, 18]
seed: 1
control: response
choices: {mission: arrest-leader}
notes: ['NIS turned over the marker at C3 (Bedroom B): it hid nothing.']
doctrine: {response: nis, hostile: marrow-wake}
entries: [rear, garage-door]
routes: [[garage, hall, cellar, workshop]]
site:
  name: Row house with garage
  rooms:
    - {id: dining-room, name: Dining room, floor: 0, outline: [[2, 11], [7, 11], [7, 16], [2, 16]], status: concealed}
    - {id: kitchen, name: Kitchen, floor: 0, outline: [[7, 11], [12, 11], [12, 16], [7, 16]], status: concealed}
    - {id: pantry, name: Pantry, floor: 0, outline: [[12, 9], [14, 9], [14, 16], [12, 16]], status: concealed}
    - {id: living-room, name: Living room, floor: 0, outline: [[2, 2], [7, 2], [7, 11], [2, 11]], status: concealed}
    - {id: hall, name: Hall, floor: 0, outline: [[7, 2], [10, 2], [10, 11], [7, 11]], tags: [passage], status: concealed, posture: watch}
    - {id: wc, name: WC, floor: 0, outline: [[10, 9], [12, 9], [12, 11], [10, 11]], tags: [closet], status: concealed}
    - {id: garage, name: Garage, floor: 0, outline: [[10, 2], [14, 2], [14, 9], [10, 9]], status: concealed, posture: watch}
    - {id: bathroom, name: Bathroom, floor: 1, outline: [[2, 9], [7, 9], [7, 11], [2, 11]], tags: [closet], status: concealed}
    - {id: landing, name: Landing, floor: 1, outline: [[7, 6], [10, 6], [10, 11], [7, 11]], tags: [passage], status: concealed}
    - {id: bedroom-a, name: Bedroom A, floor: 1, outline: [[10, 6], [14, 6], [14, 11], [10, 11]], status: concealed, posture: trap}
    - {id: bedroom-b, name: Bedroom B, floor: 1, outline: [[2, 2], [7, 2], [7, 9], [2, 9]], status: concealed}
    - {id: workroom, name: Workroom, floor: 1, outline: [[7, 2], [14, 2], [14, 6], [7, 6]], status: concealed}
    - {id: cellar, name: Cellar, floor: -1, outline: [[7, 2], [10, 2], [10, 11], [7, 11]], tags: [passage], status: concealed}
    - {id: coal-store, name: Coal store, floor: -1, outline: [[10, 6], [14, 6], [14, 11], [10, 11]], status: concealed, posture: anchor}
    - {id: workshop, name: Workshop, floor: -1, outline: [[2, 2], [7, 2], [7, 9], [2, 9]], status: concealed, posture: fallback}
  openings:
    - {id: s1, kind: stairs, between: [hall, landing], at: [9.5, 8.5], length: 3, angle: 270}
    - {id: s2, kind: stairs, between: [cellar, hall], at: [7.5, 4.5], length: 3, angle: 270}
    - {id: front, kind: door, between: [outside, hall], at: [8.5, 2], state: locked, tags: [front]}
    - {id: rear, kind: door, between: [outside, kitchen], at: [9.5, 16], state: locked, tags: [rear]}
    - {id: garage-door, kind: door, between: [outside, garage], at: [12.5, 2], state: locked, width: 3, tags: [garage]}
    - {id: d1, kind: door, between: [hall, kitchen], at: [8.5, 11], state: closed}
    - {id: d2, kind: door, between: [kitchen, dining-room], at: [7, 11.5], state: closed}
    - {id: d3, kind: door, between: [kitchen, pantry], at: [12, 14.5], state: open}
    - {id: d4, kind: door, between: [living-room, dining-room], at: [5.5, 11], state: closed}
    - {id: d5, kind: door, between: [hall, living-room], at: [7, 9.5], state: closed}
    - {id: d6, kind: door, between: [hall, wc], at: [10, 10.5], state: closed}
    - {id: d7, kind: door, between: [hall, garage], at: [10, 4.5], state: closed}
    - {id: d8, kind: door, between: [garage, pantry], at: [13.5, 9], state: closed}
    - {id: d9, kind: door, between: [landing, bathroom], at: [7, 10.5], state: closed}
    - {id: d10, kind: door, between: [landing, bedroom-a], at: [10, 10.5], state: closed}
    - {id: d11, kind: door, between: [landing, bedroom-b], at: [7, 7.5], state: closed}
    - {id: d12, kind: door, between: [landing, workroom], at: [8.5, 6], state: closed}
    - {id: d13, kind: door, between: [cellar, coal-store], at: [10, 7.5], state: closed}
    - {id: d14, kind: door, between: [cellar, workshop], at: [7, 7.5], state: closed}
    - {id: d15, kind: door, between: [workroom, bedroom-a], at: [11.5, 6], state: open}
    - {id: d16, kind: door, between: [bedroom-b, workroom], at: [7, 3.5], state: closed}
    - {id: roof, kind: hatch, between: [outside, landing], at: [8.5, 9.5], state: locked, tags: [roof]}
    - {id: w1, kind: window, between: [outside, dining-room], at: [5, 16], width: 2}
    - {id: w2, kind: window, between: [outside, pantry], at: [13.5, 16]}
    - {id: w3, kind: window, between: [outside, living-room], at: [5, 2], width: 2}
    - {id: w4, kind: window, between: [outside, bathroom], at: [4.5, 11]}
    - {id: w5, kind: window, between: [outside, landing], at: [8.5, 11]}
    - {id: w6, kind: window, between: [outside, bedroom-a], at: [12, 11], width: 2}
    - {id: w7, kind: window, between: [outside, bedroom-b], at: [5, 2], width: 2}
    - {id: w8, kind: window, between: [outside, workroom], at: [10, 2], width: 2}
    - {id: breach, kind: breach, between: [outside, living-room], at: [2, 3.5]}
pieces:
  - {id: f1, kind: cover, name: Table, room: dining-room, at: [4.5, 14], size: [1, 2]}
  - {id: f2, kind: cover, name: Counter, room: kitchen, at: [7.5, 14.5], size: [1, 3]}
  - {id: f3, kind: cover, name: Sofa, room: living-room, at: [6.5, 3], size: [1, 2]}
  - {id: f4, kind: cover, name: Car, room: garage, at: [12, 5.5], size: [2, 3]}
  - {id: f5, kind: cover, name: Bed, room: bedroom-a, at: [13, 6.5], size: [2, 1]}
  - {id: f6, kind: cover, name: Bed, room: bedroom-b, at: [6, 8.5], size: [2, 1]}
  - {id: f7, kind: cover, name: Counter, room: workshop, at: [6.5, 3.5], size: [1, 3]}
  - {id: l1, kind: light, room: outside, at: [8.5, 16.5], diameter: 1}
  - {id: l2, kind: light, room: outside, at: [9.5, 1.5], diameter: 1}
  - {id: o1, kind: objective, name: Radio set, room: kitchen, at: [11.5, 11.5], diameter: 1}
  - {id: e1, kind: evidence, name: Contact book, room: bedroom-a, value: genuine, at: [13.5, 7.5], diameter: 1}
  - {id: b1, kind: barricade, room: hall, at: [8.5, 2.5], size: [1, 1], covers: front}
  - {id: c1, kind: concealment, room: cellar, at: [9.5, 10.5], diameter: 1}
  - {id: c2, kind: concealment, room: garage, at: [10.5, 7.5], diameter: 1}
  - {id: c3, kind: concealment, room: living-room, at: [2.5, 9.5], diameter: 1}
  - {id: c4, kind: concealment, room: hall, at: [9.5, 6.5], diameter: 1}
  - {id: c5, kind: concealment, room: workroom, at: [11.5, 2.5], diameter: 1}
  - {id: c6, kind: concealment, room: dining-room, at: [2.5, 11.5], diameter: 1}
  - {id: c7, kind: concealment, room: bedroom-a, at: [13.5, 9.5], diameter: 1}
  - {id: c8, kind: concealment, room: bathroom, at: [4.5, 9.5], diameter: 1}
  - {id: c9, kind: concealment, room: workshop, at: [2.5, 8.5], diameter: 1}
  - {id: c10, kind: concealment, room: coal-store, at: [10.5, 10.5], diameter: 1}
  - {id: c11, kind: concealment, room: kitchen, at: [11.5, 12.5], diameter: 1}
  - {id: h1, kind: model, side: hostile, profile: weak, room: hall, tags: [overwatch], at: [7.5, 6.5], diameter: 1, covers: front}
  - {id: h2, kind: model, side: hostile, profile: strong, hidden_by: c10, tags: [leader], diameter: 1}
  - {id: h3, kind: model, side: hostile, profile: weak, hidden_by: c8, diameter: 1}
  - {id: h4, kind: model, side: hostile, profile: strong, hidden_by: c9, diameter: 1}
  - {id: h5, kind: model, side: hostile, profile: strong, hidden_by: c6, diameter: 1}
  - {id: h6, kind: model, side: hostile, profile: weak, hidden_by: c3, diameter: 1}
  - {id: h7, kind: model, side: hostile, profile: weak, hidden_by: c3, diameter: 1}
  - {id: h8, kind: model, side: hostile, profile: weak, hidden_by: c2, tags: [overwatch], diameter: 1, covers: garage-door}
  - {id: h9, kind: model, side: hostile, profile: weak, hidden_by: c2, diameter: 1}
  - {id: v1, kind: civilian, room: cellar, at: [9.5, 4.5], diameter: 1}
  - {id: v2, kind: civilian, hidden_by: c11, diameter: 1}
  - {id: t1, kind: trap, room: garage, value: blast-rig, at: [12.5, 2.5], diameter: 1, covers: garage-door}
  - {id: t2, kind: trap, room: hall, value: shotgun-string, at: [8.5, 10.5], diameter: 1, covers: d1}
  - {id: t3, kind: trap, room: bedroom-a, value: dead-switch, at: [12.5, 7.5], diameter: 1, covers: e1}
  - {id: t4, kind: trap, room: coal-store, value: martyr-trap, at: [10.5, 7.5], diameter: 1, covers: d13}
  - {id: r1, kind: model, side: response, profile: team-lead, tags: [leader], diameter: 1, reserve: true}
  - {id: r2, kind: model, side: response, profile: breacher, diameter: 1, reserve: true}
  - {id: r3, kind: model, side: response, profile: shield, diameter: 1, reserve: true}
  - {id: r4, kind: model, side: response, profile: medic, diameter: 1, reserve: true}
  - {id: r5, kind: model, side: response, profile: operator, diameter: 1, reserve: true}
  - {id: r6, kind: model, side: response, profile: operator, diameter: 1, reserve: true}
  - {id: x1, kind: extraction, room: outside, at: [11, 17], size: [2, 2]}
measures: {base: 1, extraction: 2, dwelling-cell: 2}
options: {models: [6, 9], effort: 1, site: row-house}
