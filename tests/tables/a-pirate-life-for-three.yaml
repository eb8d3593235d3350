# The sea is the south half, so the City side is north. Each crew deploys one of its two characters.
scenario: a-pirate-life-for-three
board: [48, 36]
control: early
pieces:
  - {id: sea, kind: water, at: [24, 9], size: [48, 18]}
  - {id: ship, kind: ship, at: [24, 13.5]}
  - {id: crane, kind: crane, at: [24, 20]}
  - {id: c1, kind: container, at: [5, 25]}
  - {id: c2, kind: container, at: [14, 25]}
  - {id: c3, kind: container, at: [23, 25]}
  - {id: c4, kind: container, at: [32, 25]}
  - {id: c5, kind: container, at: [41, 25]}
  - {id: c6, kind: container, at: [5, 30]}
  - {id: c7, kind: container, at: [14, 30]}
  - {id: c8, kind: container, at: [23, 30]}
  - {id: c9, kind: container, at: [32, 30]}
  - {id: c10, kind: container, at: [41, 30]}
  - {id: c11, kind: container, at: [20, 13.5], on_top_of: ship}
  - {id: c12, kind: container, at: [28, 13.5], on_top_of: ship}
  - {id: o1, kind: objective, value: 10, at: [35, 13], on_top_of: ship}
  - {id: l1, kind: model, side: late, tags: [leader], at: [10, 34]}
  - {id: l2, kind: model, side: late, reserve: true}
  - {id: l3, kind: model, side: late, tags: [gonk], reserve: true}
  - {id: t1, kind: model, side: timely, tags: [leader], at: [18.5, 31]}
  - {id: t2, kind: model, side: timely, reserve: true}
  - {id: t3, kind: model, side: timely, tags: [gonk], reserve: true}
  - {id: e1, kind: model, side: early, tags: [leader], at: [27.5, 27]}
  - {id: e2, kind: model, side: early, reserve: true}
  - {id: e3, kind: model, side: early, tags: [gonk], reserve: true}
