# Three columns of five containers. The arsonist took the west edge.
scenario: tick-tick-boom
board: [30, 22]
control: arsonist
pieces:
  - {id: c1, kind: container, at: [9, 2.5]}
  - {id: c2, kind: container, at: [9, 6.75]}
  - {id: c3, kind: container, at: [9, 11]}
  - {id: c4, kind: container, at: [9, 15.25]}
  - {id: c5, kind: container, at: [9, 19.5]}
  - {id: c6, kind: container, at: [15, 2.5]}
  - {id: c7, kind: container, at: [15, 6.75]}
  - {id: c8, kind: container, at: [15, 11]}
  - {id: c9, kind: container, at: [15, 15.25]}
  - {id: c10, kind: container, at: [15, 19.5]}
  - {id: c11, kind: container, at: [21, 2.5]}
  - {id: c12, kind: container, at: [21, 6.75]}
  - {id: c13, kind: container, at: [21, 11]}
  - {id: c14, kind: container, at: [21, 15.25]}
  - {id: c15, kind: container, at: [21, 19.5]}
  - {id: o1, kind: objective, value: 3, at: [9, 6.75], on_top_of: c2}
  - {id: o2, kind: objective, value: 5, at: [15, 2.5], on_top_of: c6}
  - {id: o3, kind: objective, value: 7, at: [15, 11], on_top_of: c8}
  - {id: o4, kind: objective, value: 9, at: [21, 11], on_top_of: c13}
  - {id: a1, kind: model, side: arsonist, tags: [leader], at: [3, 11]}
  - {id: a2, kind: model, side: arsonist, at: [5, 14]}
  - {id: a3, kind: model, side: arsonist, tags: [gonk], at: [1, 20]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [27, 11]}
  - {id: d2, kind: model, side: defender, at: [25, 4]}
  - {id: d3, kind: model, side: defender, tags: [gonk], reserve: true}
