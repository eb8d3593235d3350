# Two of the four defenders are on or in the office. The attackers come from three edges.
scenario: hostile-takeover
board: [30, 22]
control: attacker
pieces:
  - {id: b1, kind: building, at: [15, 11]}
  - {id: t1, kind: terminal, at: [15, 11], on_top_of: b1}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [13, 13], on_top_of: b1}
  - {id: d2, kind: model, side: defender, at: [17, 9], inside: b1}
  - {id: d3, kind: model, side: defender, tags: [gonk], at: [8, 11]}
  - {id: d4, kind: model, side: defender, at: [24, 18]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [0.535, 11]}
  - {id: a2, kind: model, side: attacker, at: [15, 21.465]}
  - {id: a3, kind: model, side: attacker, tags: [gonk], at: [29.465, 3]}
