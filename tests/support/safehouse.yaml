# A legal raid with no warning, typed with none but the required keys.
scenario: cqb-raid
units: sq
site:
  rooms:
    - {id: hall, floor: 0, outline: [[0, 0], [6, 0], [6, 4], [0, 4]], status: concealed, posture: watch}
    - {id: kitchen, floor: 0, outline: [[6, 0], [10, 0], [10, 4], [6, 4]], status: concealed, posture: trap}
    - {id: store, floor: 0, outline: [[0, 4], [4, 4], [4, 8], [0, 8]], status: concealed, posture: fallback}
    - {id: office, floor: 0, outline: [[4, 4], [10, 4], [10, 8], [4, 8]], status: concealed}
    - {id: loft, floor: 1, outline: [[4, 4], [10, 4], [10, 8], [4, 8]], status: concealed, posture: anchor}
  openings:
    - {id: front, kind: door, between: [outside, hall], at: [3.5, 0], state: locked}
    - {id: d1, kind: door, between: [hall, kitchen], at: [6, 1.5], state: closed}
    - {id: d2, kind: door, between: [hall, store], at: [1.5, 4], state: open}
    - {id: d3, kind: door, between: [store, office], at: [4, 6.5], state: closed}
    - {id: pane, kind: window, between: [outside, kitchen], at: [10, 2.5]}
    - {id: up, kind: stairs, between: [office, loft], at: [9.5, 6.5]}
entries: [front]
doctrine: {response: nfp, hostile: latchwork}
pieces:
  - {id: c1, kind: concealment, room: hall, at: [4.5, 2.5]}
  - {id: c2, kind: concealment, room: store, at: [0.5, 6.5]}
  - {id: c3, kind: concealment, room: loft, at: [5.5, 6.5]}
  - {id: c4, kind: concealment, room: office, at: [5.5, 4.5]}
  - {id: h1, kind: model, side: hostile, profile: weak, hidden_by: c1, tags: [overwatch]}
  - {id: h2, kind: model, side: hostile, profile: weak, hidden_by: c1}
  - {id: h3, kind: model, side: hostile, profile: strong, hidden_by: c3, tags: [leader]}
  - {id: h4, kind: model, side: hostile, profile: weak, room: kitchen, at: [8.5, 2.5]}
  - {id: v1, kind: civilian, hidden_by: c2}
  - {id: e1, kind: evidence, room: office, at: [7.5, 5.5], value: genuine}
  - {id: t1, kind: trap, room: hall, at: [3.5, 0.5]}
  - {id: t2, kind: trap, room: office, at: [4.5, 6.5]}
  - {id: r1, kind: model, side: response, profile: breacher, reserve: true}
  - {id: x1, kind: extraction, at: [6, -1]}
