# Four ruins, each with a marker 0.05 in from both legs.
scenario: secret-stash
board: [30, 22]
control: attacker
secrets:
  defender-half: {value: north, known_to: [defender]}
  attacker-half: {value: west, known_to: [attacker]}
  stash: {value: north-west}
pieces:
  - {id: r1, kind: corner, at: [3, 3]}
  - {id: o1, kind: objective, at: [3.8, 3.8]}
  - {id: r2, kind: corner, at: [14, 3]}
  - {id: o2, kind: objective, at: [14.8, 3.8]}
  - {id: r3, kind: corner, at: [16, 19], angle: 180}
  - {id: o3, kind: objective, at: [15.2, 18.2]}
  - {id: r4, kind: corner, at: [27, 19], angle: 180}
  - {id: o4, kind: objective, at: [26.2, 18.2]}
  - {id: loose1, kind: objective, at: [10, 11]}
  - {id: loose2, kind: objective, at: [20, 11]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [2, 11]}
  - {id: d2, kind: model, side: defender, at: [6, 12]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [4, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [28, 11]}
  - {id: a2, kind: model, side: attacker, at: [24, 8]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [26, 3]}
