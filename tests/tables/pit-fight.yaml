# Before the duel. Only the Leaders may be this close to a rival.
scenario: pit-fight
board: [30, 22]
control: attacker
pieces:
  - {id: d1, kind: model, side: defender, tags: [leader], at: [17, 11]}
  - {id: d2, kind: model, side: defender, at: [26, 11]}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [25, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [13, 11]}
  - {id: a2, kind: model, side: attacker, at: [4, 11]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [5, 4]}
