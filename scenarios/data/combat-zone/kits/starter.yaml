# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Starter kit
units: in
pieces:
  - {kind: building}
  - {kind: building, size: [6, 4], height: 2.5}
  - {kind: container, count: 5}
  - {kind: corner, count: 4}
  - {kind: corner, height: 4.5, floors: [2.5], count: 4}
  - {kind: barrier, count: 6}
  - {kind: obstacle, count: 10}
  - {kind: ladder}
  - {kind: ladder, height: 5}
  - {kind: barrier, name: Taxi, size: [4, 2], height: 1.5}
  - {kind: barrier, name: Car, size: [4, 2], height: 1.5}
  - {kind: barrier, name: Van, size: [5, 2.25], height: 2}
  - {kind: obstacle, name: Fence, size: [6, 0.25], height: 1, count: 2}
  - {kind: barrier, name: Dumpster, size: [2, 1.25], height: 1, count: 2}
  - {kind: barrier, name: Crate, size: [1.5, 1.5], height: 1.5, count: 2}
  - {kind: barrier, name: Vending machine, size: [1, 0.75], height: 1.5}
