# The west edge is the starting edge. A spare container waits off the table.
scenario: rgb-wtf
board: [30, 22]
control: champ
pieces:
  - {id: c1, kind: container, side: champ, at: [2.5, 4]}
  - {id: c2, kind: container, side: contender, at: [2.5, 11]}
  - {id: c3, kind: container, side: underdog, at: [2.5, 18]}
  - {id: c4, kind: container, reserve: true}
  - {id: p1, kind: model, side: champ, tags: [leader], reserve: true}
  - {id: p2, kind: model, side: champ, reserve: true}
  - {id: q1, kind: model, side: contender, tags: [leader], reserve: true}
  - {id: q2, kind: model, side: contender, reserve: true}
  - {id: u1, kind: model, side: underdog, tags: [leader, animals], reserve: true}
