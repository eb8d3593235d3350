# Three rooms on two floors. The watcher h3 is under c1, and the leader under c3.
scenario: cqb-raid
choices: {mission: arrest-leader}
doctrine: {response: nis, hostile: charter-wardens}
entries: [front]
site:
  rooms:
    - {id: shop, outline: [[0, 0], [6, 0], [6, 4], [0, 4]], status: concealed, posture: watch}
    - {id: store, outline: [[0, 4], [6, 4], [6, 8], [0, 8]], status: concealed, posture: watch}
    - {id: loft, floor: 1, outline: [[0, 4], [6, 4], [6, 8], [0, 8]], status: concealed, posture: anchor}
  openings:
    - {id: front, kind: door, between: [outside, shop], at: [3.5, 0], state: closed}
    - {id: inner, kind: door, between: [shop, store], at: [1.5, 4], state: closed}
    - {id: up, kind: stairs, between: [store, loft], at: [5.5, 6.5], angle: 90}
pieces:
  - {id: c1, kind: concealment, room: store, at: [0.5, 6.5]}
  - {id: c2, kind: concealment, room: shop, at: [3.5, 3.5]}
  - {id: c3, kind: concealment, room: loft, at: [4.5, 4.5]}
  - {id: h1, kind: model, side: hostile, profile: weak, room: shop, tags: [overwatch], at: [5.5, 2.5], covers: front}
  - {id: h2, kind: model, side: hostile, profile: strong, hidden_by: c3, tags: [leader]}
  - {id: h3, kind: model, side: hostile, profile: weak, hidden_by: c1, tags: [overwatch], covers: inner}
  - {id: t1, kind: trap, room: shop, value: burn-bin, at: [2.5, 0.5], covers: front}
  - {id: r1, kind: model, side: response, profile: team-lead, tags: [leader], reserve: true}
  - {id: x1, kind: extraction, room: outside, at: [2, -1], size: [2, 2]}
options: {models: [1, 3]}
