# The attacker took the south edge. Each team keeps one model back.
scenario: from-on-high
board: [30, 22]
control: attacker
pieces:
  - {id: b1, kind: building, at: [20, 11], size: [6, 4]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [5, 7.4]}
  - {id: a2, kind: model, side: attacker, at: [15, 3]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], reserve: true}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [10, 15]}
  - {id: d2, kind: model, side: defender, at: [25, 20]}
  - {id: d3, kind: model, side: defender, tags: [gonk], reserve: true}
  - {id: c1, kind: container, reserve: true}
  - {id: c2, kind: container, reserve: true}
  - {id: c3, kind: container, reserve: true}
  - {id: c4, kind: container, reserve: true}
  - {id: c5, kind: container, reserve: true}
  - {id: o1, kind: objective, reserve: true}
  - {id: o2, kind: objective, reserve: true}
  - {id: o3, kind: objective, reserve: true}
  - {id: o4, kind: objective, reserve: true}
  - {id: o5, kind: objective, reserve: true}
  - {id: o6, kind: objective, reserve: true}
  - {id: o7, kind: objective, reserve: true}
  - {id: o8, kind: objective, reserve: true}
  - {id: o9, kind: objective, reserve: true}
  - {id: o10, kind: objective, reserve: true}
