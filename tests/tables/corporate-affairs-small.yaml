# A container stands in for the office. The defender has the west edge and the west half of the north one.
scenario: corporate-affairs
board: [30, 22]
control: attacker
pieces:
  - {id: b1, kind: container, at: [15, 11]}
  - {id: t1, kind: terminal, at: [12.145, 9.395]}
  - {id: t2, kind: terminal, at: [17.855, 9.395]}
  - {id: t3, kind: terminal, at: [17.855, 12.605]}
  - {id: t4, kind: terminal, at: [12.145, 12.605]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [3, 6]}
  - {id: d2, kind: model, side: defender, at: [12, 19]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [1, 20]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [28.5, 19]}
  - {id: a2, kind: model, side: attacker, at: [17, 2]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [28, 2]}
