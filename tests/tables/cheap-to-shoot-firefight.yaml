# The sea is the south half. El Capitan has a model on deck, one ashore and one in the boat.
scenario: cheap-to-shoot-firefight
board: [48, 36]
control: desperado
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
  - {id: boat, kind: boat, at: [24, 6.5]}
  - {id: o1, kind: objective, at: [5, 25], on_top_of: c1}
  - {id: o2, kind: objective, at: [14, 25], on_top_of: c2}
  - {id: o3, kind: objective, at: [23, 25], on_top_of: c3}
  - {id: o4, kind: objective, at: [32, 25], on_top_of: c4}
  - {id: o5, kind: objective, at: [41, 25], on_top_of: c5}
  - {id: o6, kind: objective, at: [5, 30], on_top_of: c6}
  - {id: o7, kind: objective, at: [14, 30], on_top_of: c7}
  - {id: o8, kind: objective, at: [23, 30], on_top_of: c8}
  - {id: o9, kind: objective, at: [32, 30], on_top_of: c9}
  - {id: o10, kind: objective, at: [41, 30], on_top_of: c10}
  - {id: e1, kind: model, side: el-capitan, tags: [leader], at: [35, 13], on_top_of: ship}
  - {id: e2, kind: model, side: el-capitan, at: [10, 20]}
  - {id: e3, kind: model, side: el-capitan, tags: [gonk], at: [24, 6.5], on_top_of: boat}
  - {id: x1, kind: model, side: desperado, tags: [leader], at: [6, 21.5]}
  - {id: x2, kind: model, side: desperado, reserve: true}
  - {id: x3, kind: model, side: desperado, tags: [gonk], reserve: true}
