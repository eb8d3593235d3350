name: Lock-up
rooms:
  - {id: hall, floor: 0, outline: [[0, 0], [6, 0], [6, 4], [0, 4]]}
  - {id: store, outline: [[6, 0], [12, 0], [12, 6], [6, 6]], holes: [[[8, 2], [9, 2], [9, 3], [8, 3]]]}
  - {id: loft, floor: 1, outline: [[0, 0], [6, 0], [6, 4], [0, 4]]}
openings:
  - {id: front, kind: door, between: [outside, hall], at: [3.5, 0], state: locked}
  - {id: inner, kind: door, between: [hall, store], at: [6, 1.5]}
  - {id: up, kind: stairs, between: [hall, loft], at: [0.5, 3.5]}
pieces:
  - {id: lamp, kind: light, room: hall, at: [4.5, 2.5]}
