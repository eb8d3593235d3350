# The attacker took the west edge; the defenders touch the east one.
scenario: the-mule
board: [30, 22]
control: attacker
secrets:
  mule: {value: d2, known_to: [defender]}
pieces:
  - {id: b1, kind: building, at: [13, 9], outline: [[0, 0], [6, 0], [6, 2], [2, 2], [2, 5], [0, 5]]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [2, 11]}
  - {id: a2, kind: model, side: attacker, at: [1.5, 5]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [2.4, 17]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [29.465, 11]}
  - {id: d2, kind: model, side: defender, at: [29.465, 6]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [29.465, 16]}
