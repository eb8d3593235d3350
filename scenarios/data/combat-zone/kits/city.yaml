# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Large city kit
units: in
pieces:
  - {kind: building, count: 2}
  - {kind: building, size: [8, 6], height: 5}
  - {kind: building, size: [6, 4], height: 2.5, count: 3}
  - {kind: building, size: [4, 4], height: 5, count: 2}
  - {kind: building, outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 7], [0, 7]], height: 2.5}
  - {kind: container, count: 10}
  - {kind: corner, count: 6}
  - {kind: corner, height: 4.5, floors: [2.5], count: 6}
  - {kind: barrier, count: 14}
  - {kind: obstacle, count: 20}
  - {kind: walkway, count: 2}
  - {kind: walkway, size: [6, 2], count: 2}
  - {kind: ladder, height: 5, count: 4}
  - {kind: ladder, count: 2}
  - {kind: barrier, name: Taxi, size: [4, 2], height: 1.5, count: 2}
  - {kind: barrier, name: Car, size: [4, 2], height: 1.5, count: 2}
  - {kind: barrier, name: Van, size: [5, 2.25], height: 2}
  - {kind: barrier, name: Truck, size: [7, 2.5], height: 2.5}
  - {kind: barrier, name: Bus, size: [8, 2.25], height: 2.5}
  - {kind: obstacle, name: Fence, size: [6, 0.25], height: 1, count: 4}
  - {kind: barrier, name: Dumpster, size: [2, 1.25], height: 1, count: 3}
  - {kind: barrier, name: Crate, size: [1.5, 1.5], height: 1.5, count: 3}
  - {kind: barrier, name: Vending machine, size: [1, 0.75], height: 1.5, count: 2}
  - {kind: barrier, name: Oil drums, size: [1.5, 1.5], height: 1, count: 2}
  - {kind: obstacle, name: Bench, size: [2, 0.75], height: 0.75, count: 2}
