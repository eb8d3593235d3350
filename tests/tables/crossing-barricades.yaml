# The defender took the south edge. Each gap in the barricade is half an inch.
scenario: crossing-barricades
board: [44, 30]
control: attacker
pieces:
  - {id: b1, kind: building, at: [5, 15], size: [10, 4]}
  - {id: x1, kind: obstacle, at: [14.5, 15], size: [8, 0.5]}
  - {id: w1, kind: barrier, at: [23, 15], size: [8, 1]}
  - {id: b2, kind: building, at: [32.5, 15], size: [10, 4]}
  - {id: w2, kind: barrier, at: [41, 15], size: [6, 1]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [10, 12.4]}
  - {id: d2, kind: model, side: defender, at: [22, 6]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [35, 3]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [8, 29.465]}
  - {id: a2, kind: model, side: attacker, at: [22, 29.465]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [36, 29.465]}
