# The attacker took the west half of the south edge.
scenario: data-sweep
board: [30, 22]
control: attacker
pieces:
  - {id: o1, kind: objective, at: [15, 11]}
  - {id: o2, kind: objective, at: [15, 11]}
  - {id: o3, kind: objective, at: [14, 2.5]}
  - {id: o4, kind: objective, at: [27, 4]}
  - {id: o5, kind: objective, at: [16, 19.5]}
  - {id: o6, kind: objective, at: [3, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [1, 1]}
  - {id: a2, kind: model, side: attacker, at: [2.5, 1]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [1, 2.4]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [29, 21]}
  - {id: d2, kind: model, side: defender, at: [27.5, 21]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [29, 19.6]}
