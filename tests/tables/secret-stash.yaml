# Eight ruins, each with a marker 0.05 in from both legs.
scenario: secret-stash
board: [44, 30]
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
  - {id: r3, kind: corner, at: [25, 3]}
  - {id: o3, kind: objective, at: [25.8, 3.8]}
  - {id: r4, kind: corner, at: [36, 3]}
  - {id: o4, kind: objective, at: [36.8, 3.8]}
  - {id: r5, kind: corner, at: [8, 27], angle: 180}
  - {id: o5, kind: objective, at: [7.2, 26.2]}
  - {id: r6, kind: corner, at: [19, 27], angle: 180}
  - {id: o6, kind: objective, at: [18.2, 26.2]}
  - {id: r7, kind: corner, at: [30, 27], angle: 180}
  - {id: o7, kind: objective, at: [29.2, 26.2]}
  - {id: r8, kind: corner, at: [41, 27], angle: 180}
  - {id: o8, kind: objective, at: [40.2, 26.2]}
  - {id: loose1, kind: objective, at: [12, 15]}
  - {id: loose2, kind: objective, at: [32, 15]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [2, 15]}
  - {id: d2, kind: model, side: defender, at: [6, 12]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [8, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [42, 15]}
  - {id: a2, kind: model, side: attacker, at: [38, 12]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [36, 18]}
