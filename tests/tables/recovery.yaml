# The attacker took the west edge.
scenario: recovery
board: [30, 22]
control: attacker
pieces:
  - {id: c1, kind: container, at: [15, 11]}
  - {id: o1, kind: objective, at: [10.5, 11]}
  - {id: o2, kind: objective, at: [19.5, 11]}
  - {id: o3, kind: objective, at: [15, 17]}
  - {id: o4, kind: objective, at: [15, 5]}
  - {id: o5, kind: objective, at: [19, 19]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [1.5, 11]}
  - {id: a2, kind: model, side: attacker, at: [2, 4]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [1, 18]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [28.5, 11]}
  - {id: d2, kind: model, side: defender, at: [28, 4]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [29, 18]}
