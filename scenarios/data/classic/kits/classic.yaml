# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Classic town kit
units: cm
pieces:
  - {kind: building, count: 3}
  - {kind: building, size: [15, 15], height: 6, count: 3}
  - {kind: building, size: [10, 15], height: 6, count: 2}
  - {kind: building, size: [15, 25], height: 12}
  - {kind: corner, count: 4}
  - {kind: corner, height: 11, floors: [6], count: 4}
  - {kind: barrier, count: 10}
  - {kind: obstacle, count: 10}
  - {kind: walkway, count: 2}
  - {kind: ladder, count: 4}
  - {kind: barrier, name: Car, size: [10, 5], height: 4, count: 3}
  - {kind: barrier, name: Van, size: [12.5, 5.5], height: 5}
  - {kind: barrier, name: Truck, size: [17.5, 6], height: 6}
  - {kind: obstacle, name: Fence, size: [15, 0.5], height: 2.5, count: 3}
  - {kind: barrier, name: Dumpster, size: [5, 3], height: 2.5, count: 3}
  - {kind: barrier, name: Crate, size: [4, 4], height: 4, count: 4}
