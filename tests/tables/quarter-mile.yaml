# The defender took the west edge. a1 has only part of its base within RED of the south one.
scenario: quarter-mile
board: [30, 22]
control: defender
pieces:
  - {id: d1, kind: model, side: defender, tags: [leader], at: [1.5, 6]}
  - {id: d2, kind: model, side: defender, at: [1.5, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [2.4, 16]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [20, 3.4]}
  - {id: a2, kind: model, side: attacker, at: [28, 20]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [15.6, 21]}
