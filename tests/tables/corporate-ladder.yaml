# The defender took the north-west quarter.
scenario: corporate-ladder
board: [30, 22]
control: attacker
pieces:
  - {id: r1, kind: corner, at: [18, 12], size: [5, 3], angle: 20}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [6, 16]}
  - {id: d2, kind: model, side: defender, at: [14, 12]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [1, 21]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [28.5, 1.5]}
  - {id: a2, kind: model, side: attacker, at: [17, 2]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [28, 9]}
