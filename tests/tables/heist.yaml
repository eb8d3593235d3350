# Two of five guard the vault; the rest hold the east edge and the east half of the north one.
scenario: heist
board: [44, 30]
control: attacker
pieces:
  - {id: b1, kind: building, at: [22, 15]}
  - {id: t1, kind: terminal, at: [18.645, 11.645]}
  - {id: t2, kind: terminal, at: [25.355, 11.645]}
  - {id: t3, kind: terminal, at: [25.355, 18.355]}
  - {id: t4, kind: terminal, at: [18.645, 18.355]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [22, 21]}
  - {id: d2, kind: model, side: defender, at: [13, 15]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [41, 5]}
  - {id: d4, kind: model, side: defender, at: [30, 27]}
  - {id: d5, kind: model, side: defender, at: [42, 22]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [1.5, 25]}
  - {id: a2, kind: model, side: attacker, at: [20, 2]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [2, 2]}
