# The defender took the south-west quarter.
scenario: turf-war
board: [30, 22]
control: defender
pieces:
  - {id: b1, kind: building, at: [15, 11]}
  - {id: x1, kind: obstacle, at: [8, 15], angle: 30}
  - {id: w1, kind: barrier, at: [23, 6], diameter: 3}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [1.5, 1.5]}
  - {id: d2, kind: model, side: defender, at: [13, 2]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [2, 9.5]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [28.5, 20.5]}
  - {id: a2, kind: model, side: attacker, at: [17, 20]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [28, 12.5]}
