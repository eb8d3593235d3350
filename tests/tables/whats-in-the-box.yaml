# The headhunter took the west edge and named marker 6.
scenario: whats-in-the-box
board: [30, 22]
control: headhunter
choices: {head: 6}
pieces:
  - {id: c1, kind: container, at: [15, 11]}
  - {id: c2, kind: container, at: [7, 5]}
  - {id: c3, kind: container, at: [23, 5], angle: 180}
  - {id: c4, kind: container, at: [7, 17], angle: 90}
  - {id: c5, kind: container, at: [23, 17], angle: 30}
  - {id: o1, kind: objective, value: 2, at: [15, 11], on_top_of: c1}
  - {id: o2, kind: objective, value: 4, at: [7, 5], on_top_of: c2}
  - {id: o3, kind: objective, value: 6, at: [23, 5], on_top_of: c3}
  - {id: o4, kind: objective, value: 8, at: [7, 17], on_top_of: c4}
  - {id: o5, kind: objective, value: 10, at: [23, 17], on_top_of: c5}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [15, 15]}
  - {id: d2, kind: model, side: defender, at: [10, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [21, 11]}
  - {id: h1, kind: model, side: headhunter, tags: [leader], at: [3, 11]}
  - {id: h2, kind: model, side: headhunter, at: [1, 2]}
  - {id: h3, kind: model, side: headhunter, tags: [gonk], at: [2, 20]}
