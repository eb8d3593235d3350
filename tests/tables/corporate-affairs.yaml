# The defender has the west edge and the west half of the north one.
scenario: corporate-affairs
board: [44, 30]
control: attacker
pieces:
  - {id: b1, kind: building, at: [22, 15]}
  - {id: t1, kind: terminal, at: [18.645, 11.645]}
  - {id: t2, kind: terminal, at: [25.355, 11.645]}
  - {id: t3, kind: terminal, at: [25.355, 18.355]}
  - {id: t4, kind: terminal, at: [18.645, 18.355]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [3, 8]}
  - {id: d2, kind: model, side: defender, at: [18, 27]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [1, 28]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [42.5, 25]}
  - {id: a2, kind: model, side: attacker, at: [24, 2]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [42, 2]}
