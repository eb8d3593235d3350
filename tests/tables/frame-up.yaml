# The Leader holds the transponder, with a Gonk for company.
scenario: frame-up
board: [30, 22]
control: attacker
pieces:
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [13, 11]}
  - {id: a2, kind: model, side: attacker, tags: [gonk], at: [17, 11]}
  - {id: a3, kind: model, side: attacker, reserve: true}
  - {id: a4, kind: model, side: attacker, tags: [gonk], reserve: true}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [3, 11]}
  - {id: d2, kind: model, side: defender, at: [27, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [15, 20.5]}
  - {id: o1, kind: objective, value: 2, carried_by: a1}
