# A container stands in for the vault. The defender has the east edge and the east half of the north one.
scenario: heist
board: [30, 22]
control: attacker
pieces:
  - {id: b1, kind: container, at: [15, 11]}
  - {id: t1, kind: terminal, at: [12.145, 9.395]}
  - {id: t2, kind: terminal, at: [17.855, 9.395]}
  - {id: t3, kind: terminal, at: [17.855, 12.605]}
  - {id: t4, kind: terminal, at: [12.145, 12.605]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [15, 15]}
  - {id: d2, kind: model, side: defender, at: [9, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [27, 3]}
  - {id: d4, kind: model, side: defender, at: [20, 19.5]}
  - {id: d5, kind: model, side: defender, at: [28, 16]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [1.5, 19]}
  - {id: a2, kind: model, side: attacker, at: [13, 2]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [2, 2]}
