# The rectangle runs from [10, 7] to [20, 15]; r3 is only scenery.
scenario: hot-zone
board: [30, 22]
control: attacker
pieces:
  - {id: r1, kind: corner, tags: [perimeter], at: [10, 7]}
  - {id: r2, kind: corner, tags: [perimeter], at: [20, 15], angle: 180}
  - {id: r3, kind: corner, at: [2, 2]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [12, 9]}
  - {id: d2, kind: model, side: defender, at: [15, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [18, 13]}
  - {id: a1, kind: model, side: attacker, tags: [leader], reserve: true}
  - {id: a2, kind: model, side: attacker, reserve: true}
  - {id: a3, kind: model, side: attacker, tags: [gonk], reserve: true}
  - {id: o1, kind: objective, reserve: true}
  - {id: o2, kind: objective, reserve: true}
  - {id: o3, kind: objective, reserve: true}
  - {id: o4, kind: objective, reserve: true}
