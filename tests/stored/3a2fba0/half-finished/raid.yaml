# CQB Raid: an unofficial setup for Modern CQB, by Battlespace.
# This file and its seed hold the defenders' secrets. Hand the response player their map, not the file.
format: 1
scenario: cqb-raid
units: sq
board: [13, 19]
seed: 3
control: response
choices: {mission: rescue}
players_place: true
doctrine: {response: nis, hostile: marrow-wake}
site:
  name: Row house with garage
  rooms:
    - {id: kitchen, name: Kitchen, floor: 0, outline: [[2, 13], [11, 13], [11, 17], [2, 17]], status: concealed, posture: watch}
    - {id: laundry, name: Laundry, floor: 0, outline: [[2, 10], [6, 10], [6, 13], [2, 13]], status: concealed, posture: anchor}
    - {id: wc, name: WC, floor: 0, outline: [[6, 10], [8, 10], [8, 13], [6, 13]], tags: [closet], status: concealed}
    - {id: hall, name: Hall, floor: 0, outline: [[8, 2], [11, 2], [11, 13], [8, 13]], tags: [passage], status: concealed, posture: fallback}
    - {id: garage, name: Garage, floor: 0, outline: [[2, 2], [8, 2], [8, 10], [2, 10]], status: concealed, posture: watch}
    - {id: nursery, name: Nursery, floor: 1, outline: [[2, 13], [6, 13], [6, 17], [2, 17]], status: concealed}
    - {id: bedroom-a, name: Bedroom A, floor: 1, outline: [[6, 13], [11, 13], [11, 17], [6, 17]], status: concealed}
    - {id: bathroom-a, name: Bathroom A, floor: 1, outline: [[2, 10], [8, 10], [8, 13], [2, 13]], tags: [closet], status: concealed}
    - {id: landing-a, name: Landing A, floor: 1, outline: [[8, 6], [11, 6], [11, 13], [8, 13]], tags: [passage], status: concealed, posture: trap}
    - {id: living-room, name: Living room, floor: 1, outline: [[2, 2], [8, 2], [8, 10], [2, 10]], status: concealed}
    - {id: workroom, name: Workroom, floor: 1, outline: [[8, 2], [11, 2], [11, 6], [8, 6]], status: concealed}
    - {id: study, name: Study, floor: 2, outline: [[2, 13], [6, 13], [6, 17], [2, 17]], status: concealed}
    - {id: bedroom-b, name: Bedroom B, floor: 2, outline: [[6, 13], [11, 13], [11, 17], [6, 17]], status: concealed}
    - {id: bathroom-b, name: Bathroom B, floor: 2, outline: [[2, 10], [8, 10], [8, 13], [2, 13]], tags: [closet], status: concealed}
    - {id: landing-b, name: Landing B, floor: 2, outline: [[8, 6], [11, 6], [11, 13], [8, 13]], tags: [passage], status: concealed}
    - {id: bedroom-c, name: Bedroom C, floor: 2, outline: [[2, 6], [8, 6], [8, 10], [2, 10]], status: concealed}
  openings:
    - {id: s1, kind: stairs, between: [hall, landing-a], at: [8.5, 10.5], length: 3, angle: 270}
    - {id: s2, kind: stairs, between: [landing-a, landing-b], at: [10.5, 10.5], length: 3, angle: 270}
    - {id: front, kind: door, between: [outside, hall], at: [9.5, 2], state: locked, tags: [front]}
    - {id: rear, kind: door, between: [outside, kitchen], at: [6.5, 17], state: locked, tags: [rear]}
    - {id: garage-door, kind: door, between: [outside, garage], at: [4.5, 2], state: locked, width: 3, tags: [garage]}
    - {id: d1, kind: door, between: [kitchen, laundry], at: [4.5, 13], state: closed}
    - {id: d2, kind: door, between: [hall, kitchen], at: [9.5, 13], state: closed}
    - {id: d3, kind: door, between: [hall, wc], at: [8, 12.5], state: closed}
    - {id: d4, kind: door, between: [garage, laundry], at: [4.5, 10], state: closed}
    - {id: d5, kind: door, between: [hall, garage], at: [8, 3.5], state: closed}
    - {id: d6, kind: door, between: [landing-a, bedroom-a], at: [9.5, 13], state: locked}
    - {id: d7, kind: door, between: [landing-a, bathroom-a], at: [8, 12.5], state: closed}
    - {id: d8, kind: door, between: [landing-a, living-room], at: [8, 8.5], state: locked}
    - {id: d9, kind: door, between: [landing-a, workroom], at: [9.5, 6], state: closed}
    - {id: d10, kind: door, between: [landing-b, bedroom-b], at: [9.5, 13], state: closed}
    - {id: d11, kind: door, between: [landing-b, bathroom-b], at: [8, 11.5], state: closed}
    - {id: d12, kind: door, between: [landing-b, bedroom-c], at: [8, 7.5], state: closed}
    - {id: d13, kind: door, between: [bedroom-a, nursery], at: [6, 15.5], state: locked}
    - {id: d14, kind: door, between: [bedroom-b, study], at: [6, 15.5], state: closed}
    - {id: d15, kind: door, between: [living-room, workroom], at: [8, 4.5], state: closed}
    - {id: roof, kind: hatch, between: [outside, landing-b], at: [9.5, 10.5], state: closed, tags: [roof]}
    - {id: w1, kind: window, between: [outside, kitchen], at: [4, 17], width: 2}
    - {id: w2, kind: window, between: [outside, kitchen], at: [9, 17], width: 2}
    - {id: w3, kind: window, between: [outside, nursery], at: [4, 17], width: 2}
    - {id: w4, kind: window, between: [outside, bedroom-a], at: [9, 17], width: 2}
    - {id: w5, kind: window, between: [outside, living-room], at: [5, 2], width: 2}
    - {id: w6, kind: window, between: [outside, workroom], at: [9.5, 2]}
    - {id: w7, kind: window, between: [outside, study], at: [4, 17], width: 2}
    - {id: w8, kind: window, between: [outside, bedroom-b], at: [9, 17], width: 2}
    - {id: w9, kind: window, between: [outside, landing-b], at: [9.5, 6]}
    - {id: w10, kind: window, between: [outside, bedroom-c], at: [5, 6], width: 2}
    - {id: breach, kind: breach, between: [outside, laundry], at: [2, 11.5]}
pieces:
  - {id: f1, kind: cover, name: Counter, room: kitchen, at: [10.5, 15.5], size: [1, 3]}
  - {id: f2, kind: cover, name: Car, room: garage, at: [5, 5.5], size: [2, 3]}
  - {id: f3, kind: cover, name: Bed, room: nursery, at: [3, 16.5], size: [2, 1]}
  - {id: f4, kind: cover, name: Bed, room: bedroom-a, at: [6.5, 14], size: [1, 2]}
  - {id: f5, kind: cover, name: Sofa, room: living-room, at: [7.5, 3], size: [1, 2]}
  - {id: f6, kind: cover, name: Desk, room: study, at: [5.5, 14], size: [1, 2]}
  - {id: f7, kind: cover, name: Bed, room: bedroom-b, at: [6.5, 14], size: [1, 2]}
  - {id: f8, kind: cover, name: Bed, room: bedroom-c, at: [7, 9.5], size: [2, 1]}
  - {id: l1, kind: light, room: outside, at: [5.5, 17.5], diameter: 1}
  - {id: l2, kind: light, room: outside, at: [6.5, 1.5], diameter: 1}
  - {id: o1, kind: objective, name: Alarm panel, room: bedroom-c, at: [5.5, 6.5], diameter: 1}
  - {id: e1, kind: evidence, name: Ransom phone, room: laundry, at: [5.5, 11.5], diameter: 1, value: genuine}
  - {id: v1, kind: civilian, room: landing-b, at: [10.5, 7.5], diameter: 1}
  - {id: r1, kind: model, side: response, profile: team-lead, tags: [leader], diameter: 1, reserve: true}
  - {id: r2, kind: model, side: response, profile: breacher, diameter: 1, reserve: true}
  - {id: r3, kind: model, side: response, profile: shield, diameter: 1, reserve: true}
  - {id: r4, kind: model, side: response, profile: medic, diameter: 1, reserve: true}
  - {id: r5, kind: model, side: response, profile: operator, diameter: 1, reserve: true}
  - {id: r6, kind: model, side: response, profile: operator, diameter: 1, reserve: true}
  - {id: x1, kind: extraction, room: outside, at: [8, 1], size: [2, 2]}
  - {id: h1, kind: model, side: hostile, profile: strong, tags: [leader], diameter: 1}
  - {id: h2, kind: model, side: hostile, profile: strong, diameter: 1}
  - {id: h3, kind: model, side: hostile, profile: strong, diameter: 1}
  - {id: h4, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: h5, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: h6, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: h7, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: h8, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: h9, kind: model, side: hostile, profile: weak, diameter: 1}
  - {id: v2, kind: civilian, tags: [hostage], diameter: 1}
  - {id: b1, kind: barricade, size: [1, 1]}
  - {id: t1, kind: trap, diameter: 1}
  - {id: t2, kind: trap, diameter: 1}
  - {id: t3, kind: trap, diameter: 1}
  - {id: t4, kind: trap, diameter: 1}
  - {id: c1, kind: concealment, diameter: 1, room: nursery, at: [2.5, 13.5]}
  - {id: c2, kind: concealment, diameter: 1, room: study, at: [2.5, 15.5]}
  - {id: c3, kind: concealment, diameter: 1}
  - {id: c4, kind: concealment, diameter: 1}
  - {id: c5, kind: concealment, diameter: 1}
  - {id: c6, kind: concealment, diameter: 1}
  - {id: c7, kind: concealment, diameter: 1}
  - {id: c8, kind: concealment, diameter: 1}
  - {id: c9, kind: concealment, diameter: 1}
  - {id: c10, kind: concealment, diameter: 1}
  - {id: c11, kind: concealment, diameter: 1}
measures: {base: 1, extraction: 2, dwelling-cell: 2}
options: {models: [6, 9], effort: 1, players_place: true, site: row-house}
steps_taken: [choose anchor, choose watch, choose fallback, choose trap, choose genuine, choose burning, choose markers, place c1, place c2]
