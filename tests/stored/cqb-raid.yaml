# CQB Raid: an unofficial setup for Modern CQB, by Battlespace.
# This file and its seed hold the defenders' secrets. Hand the response player their map, not the file.
format: 1
scenario: cqb-raid
units: sq
board: [24, 20]
seed: 1
control: response
choices: {mission: arrest-leader}
notes: ['NIS turned over the marker at D18 (Ambulance bay): it hid a weak hostile.']
doctrine: {response: nis, hostile: latchwork}
entries: [side]
routes: [[corridor, exam-room-a], [corridor, exam-room-c, exam-room-d]]
site:
  name: Clinic
  rooms:
    - {id: ambulance-bay, name: Ambulance bay, floor: 0, outline: [[2, 14], [9, 14], [9, 18], [2, 18]], status: concealed, posture: watch}
    - {id: exam-room-a, name: Exam room A, floor: 0, outline: [[9, 14], [13, 14], [13, 18], [9, 18]], status: concealed, posture: fallback}
    - {id: exam-room-b, name: Exam room B, floor: 0, outline: [[13, 14], [16, 14], [16, 18], [13, 18]], status: concealed}
    - {id: exam-room-c, name: Exam room C, floor: 0, outline: [[16, 14], [19, 14], [19, 18], [16, 18]], status: concealed}
    - {id: exam-room-d, name: Exam room D, floor: 0, outline: [[19, 14], [22, 14], [22, 18], [19, 18]], status: concealed, posture: fallback}
    - {id: corridor, name: Corridor, floor: 0, outline: [[2, 12], [7, 12], [7, 6], [9, 6], [9, 12], [16, 12], [16, 6], [18, 6], [18, 12], [22, 12], [22, 14], [2, 14]], tags: [passage], status: concealed, posture: watch}
    - {id: pharmacy, name: Pharmacy, floor: 0, outline: [[2, 8], [7, 8], [7, 12], [2, 12]], tags: [secure], status: concealed, posture: anchor}
    - {id: surgery, name: Surgery, floor: 0, outline: [[9, 8], [16, 8], [16, 12], [9, 12]], status: concealed}
    - {id: ward, name: Ward, floor: 0, outline: [[18, 7], [22, 7], [22, 12], [18, 12]], status: concealed}
    - {id: counselling, name: Counselling, floor: 0, outline: [[2, 5], [7, 5], [7, 8], [2, 8]], status: concealed}
    - {id: washroom, name: Washroom, floor: 0, outline: [[9, 6], [12, 6], [12, 8], [9, 8]], tags: [closet], status: concealed}
    - {id: x-ray, name: X-ray, floor: 0, outline: [[12, 6], [16, 6], [16, 8], [12, 8]], status: concealed}
    - {id: recovery, name: Recovery, floor: 0, outline: [[18, 2], [22, 2], [22, 7], [18, 7]], status: concealed}
    - {id: waiting-room, name: Waiting room, floor: 0, outline: [[7, 2], [18, 2], [18, 6], [7, 6]], tags: [passage], status: concealed, posture: trap}
    - {id: staff-room, name: Staff room, floor: 0, outline: [[2, 2], [7, 2], [7, 5], [2, 5]], status: concealed}
  openings:
    - {id: front, kind: door, between: [outside, waiting-room], at: [12.5, 2], state: locked, tags: [front]}
    - {id: side, kind: door, between: [outside, corridor], at: [22, 13.5], state: locked, tags: [side]}
    - {id: garage, kind: door, between: [outside, ambulance-bay], at: [2, 15.5], state: locked, width: 3, tags: [garage]}
    - {id: d1, kind: door, between: [corridor, ambulance-bay], at: [7.5, 14], state: closed}
    - {id: d2, kind: door, between: [corridor, exam-room-a], at: [10.5, 14], state: locked}
    - {id: d3, kind: door, between: [corridor, exam-room-b], at: [14.5, 14], state: closed}
    - {id: d4, kind: door, between: [corridor, exam-room-c], at: [17.5, 14], state: closed}
    - {id: d5, kind: door, between: [corridor, exam-room-d], at: [20.5, 14], state: closed}
    - {id: d6, kind: door, between: [corridor, waiting-room], at: [7.5, 6], state: closed}
    - {id: d7, kind: door, between: [corridor, pharmacy], at: [7, 10.5], state: locked}
    - {id: d8, kind: door, between: [corridor, surgery], at: [14.5, 12], state: closed}
    - {id: d9, kind: door, between: [corridor, ward], at: [18, 8.5], state: open}
    - {id: d10, kind: door, between: [waiting-room, counselling], at: [7, 5.5], state: closed}
    - {id: d11, kind: door, between: [waiting-room, washroom], at: [10.5, 6], state: closed}
    - {id: d12, kind: door, between: [waiting-room, x-ray], at: [14.5, 6], state: open}
    - {id: d13, kind: door, between: [corridor, recovery], at: [18, 6.5], state: open}
    - {id: d14, kind: door, between: [waiting-room, staff-room], at: [7, 3.5], state: locked}
    - {id: d15, kind: door, between: [surgery, x-ray], at: [14.5, 8], state: closed}
    - {id: d16, kind: door, between: [ambulance-bay, exam-room-a], at: [9, 16.5], state: closed}
    - {id: d17, kind: door, between: [exam-room-c, exam-room-d], at: [19, 16.5], state: closed}
    - {id: roof, kind: hatch, between: [outside, corridor], at: [9.5, 12.5], state: locked, tags: [roof]}
    - {id: w1, kind: window, between: [outside, exam-room-a], at: [11, 18], width: 2}
    - {id: w2, kind: window, between: [outside, exam-room-b], at: [14.5, 18]}
    - {id: w3, kind: window, between: [outside, exam-room-c], at: [17.5, 18]}
    - {id: w4, kind: window, between: [outside, exam-room-d], at: [22, 16], width: 2}
    - {id: w5, kind: window, between: [outside, corridor], at: [2, 13.5]}
    - {id: w6, kind: window, between: [outside, ward], at: [22, 9], width: 2}
    - {id: w7, kind: window, between: [outside, counselling], at: [2, 6.5]}
    - {id: w8, kind: window, between: [outside, recovery], at: [22, 4], width: 2}
    - {id: w9, kind: window, between: [outside, recovery], at: [20, 2], width: 2}
    - {id: w10, kind: window, between: [outside, waiting-room], at: [9, 2], width: 2}
    - {id: w11, kind: window, between: [outside, waiting-room], at: [15, 2], width: 2}
    - {id: w12, kind: window, between: [outside, staff-room], at: [5, 2], width: 2}
    - {id: breach, kind: breach, between: [outside, staff-room], at: [2, 3.5]}
pieces:
  - {id: f1, kind: cover, name: Car, room: ambulance-bay, at: [5.5, 16], size: [3, 2]}
  - {id: f2, kind: cover, name: Bed, room: exam-room-a, at: [12, 14.5], size: [2, 1]}
  - {id: f3, kind: cover, name: Bed, room: exam-room-b, at: [14, 17.5], size: [2, 1]}
  - {id: f4, kind: cover, name: Bed, room: exam-room-c, at: [16.5, 17], size: [1, 2]}
  - {id: f5, kind: cover, name: Bed, room: exam-room-d, at: [20, 17.5], size: [2, 1]}
  - {id: f6, kind: cover, name: Shelves, room: pharmacy, at: [6, 8.5], size: [2, 1]}
  - {id: f7, kind: cover, name: Shelves, room: pharmacy, at: [3, 8.5], size: [2, 1]}
  - {id: f8, kind: cover, name: Table, room: surgery, at: [12, 9.5], size: [2, 1]}
  - {id: f9, kind: cover, name: Cot, room: ward, at: [18.5, 11], size: [1, 2]}
  - {id: f10, kind: cover, name: Cot, room: ward, at: [19, 7.5], size: [2, 1]}
  - {id: f11, kind: cover, name: Cot, room: recovery, at: [19, 2.5], size: [2, 1]}
  - {id: f12, kind: cover, name: Cot, room: recovery, at: [21.5, 6], size: [1, 2]}
  - {id: f13, kind: cover, name: Counter, room: waiting-room, at: [8.5, 2.5], size: [3, 1]}
  - {id: f14, kind: cover, name: Table, room: staff-room, at: [5, 3.5], size: [2, 1]}
  - {id: l1, kind: light, room: outside, at: [22.5, 14.5], diameter: 1}
  - {id: l2, kind: light, room: outside, at: [1.5, 13.5], diameter: 1}
  - {id: o1, kind: objective, name: Radio set, room: exam-room-c, at: [17.5, 17.5], diameter: 1}
  - {id: e1, kind: evidence, name: Contact book, room: recovery, value: copied, at: [21.5, 3.5], diameter: 1}
  - {id: b1, kind: barricade, room: corridor, at: [21.5, 13.5], size: [1, 1], covers: side}
  - {id: b2, kind: barricade, room: exam-room-d, at: [20.5, 14.5], size: [1, 1], covers: d5}
  - {id: cam1, kind: camera, room: outside, at: [23.5, 15.5], diameter: 1, covers: side}
  - {id: c1, kind: concealment, room: recovery, at: [18.5, 4.5], diameter: 1}
  - {id: c2, kind: concealment, room: corridor, at: [11.5, 12.5], diameter: 1}
  - {id: c3, kind: concealment, room: exam-room-d, at: [19.5, 14.5], diameter: 1}
  - {id: c4, kind: concealment, room: recovery, at: [20.5, 6.5], diameter: 1}
  - {id: c5, kind: concealment, room: pharmacy, at: [3.5, 11.5], diameter: 1}
  - {id: c6, kind: concealment, room: exam-room-d, at: [21.5, 16.5], diameter: 1}
  - {id: c7, kind: concealment, room: pharmacy, at: [2.5, 9.5], diameter: 1}
  - {id: h1, kind: model, side: hostile, profile: weak, room: ambulance-bay, tags: [overwatch, revealed], at: [3.5, 17.5], diameter: 1, covers: garage}
  - {id: h2, kind: model, side: hostile, profile: strong, hidden_by: c7, tags: [leader], diameter: 1}
  - {id: h3, kind: model, side: hostile, profile: weak, hidden_by: c6, diameter: 1}
  - {id: h4, kind: model, side: hostile, profile: weak, hidden_by: c2, tags: [overwatch], diameter: 1, covers: side}
  - {id: v1, kind: civilian, room: corridor, at: [8.5, 8.5], diameter: 1}
  - {id: v2, kind: civilian, hidden_by: c3, diameter: 1}
  - {id: t1, kind: trap, room: pharmacy, value: shotgun-string, at: [6.5, 10.5], diameter: 1, covers: d7}
  - {id: t2, kind: trap, room: waiting-room, value: smoke-dump, at: [12.5, 3.5], diameter: 1}
  - {id: r1, kind: model, side: response, profile: team-lead, tags: [leader], diameter: 1, reserve: true}
  - {id: r2, kind: model, side: response, profile: breacher, diameter: 1, reserve: true}
  - {id: r3, kind: model, side: response, profile: shield, diameter: 1, reserve: true}
  - {id: x1, kind: extraction, room: outside, at: [23, 12], size: [2, 2]}
measures: {base: 1, extraction: 2, dwelling-cell: 2}
options: {site: clinic, models: [3, 4], effort: 1}
