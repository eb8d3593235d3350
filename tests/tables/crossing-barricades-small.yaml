# The defender took the west edge, a short one. Each gap in the barricade is half an inch.
scenario: crossing-barricades
board: [30, 22]
control: attacker
pieces:
  - {id: b1, kind: building, at: [15, 4], size: [4, 8]}
  - {id: x1, kind: obstacle, at: [15, 11.5], size: [6, 0.5], angle: 90}
  - {id: w1, kind: barrier, at: [15, 18.5], size: [7, 1], angle: 90}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [12, 11]}
  - {id: d2, kind: model, side: defender, at: [6, 4]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [3, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [29.465, 5]}
  - {id: a2, kind: model, side: attacker, at: [29.465, 11]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [29.465, 17]}
