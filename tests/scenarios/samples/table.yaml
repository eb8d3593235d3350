scenario: frame-up
board: [30, 22]
units: in
measures: {yellow: 7.5}
pieces:
  - {id: shop, kind: building, name: Café, at: [22, 6.25], size: [6, 4], angle: 90}
  - {id: c1, kind: container, tape: {west: 6 1/4, north: 4}}
  - {id: r1, kind: corner, size: [3, 5], tape: "W 17, N 4, legs SE and NE, ○ N 6"}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [14.5, 11], diameter: 32mm, skills: {influence: 2}}
  - {id: a2, kind: model, side: attacker, at: [16.125, 11]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], reserve: true}
  - {id: o1, kind: objective, value: 2, carried_by: a1}
  - {id: d1, kind: model, side: defender, at: [3, 1.5]}
  - {id: d2, kind: model, side: defender, at: [22, 5], on_top_of: shop}
