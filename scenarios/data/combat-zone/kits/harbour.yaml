# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Harbour kit
units: in
pieces:
  - {kind: ship}
  - {kind: crane}
  - {kind: boat}
  - {kind: container, count: 25}
  - {kind: building, size: [6, 4], height: 2.5}
  - {kind: barrier, count: 8}
  - {kind: obstacle, count: 10}
  - {kind: walkway, count: 2}
  - {kind: ladder, height: 5, count: 2}
  - {kind: ladder, count: 2}
  - {kind: barrier, name: Truck, size: [7, 2.5], height: 2.5}
  - {kind: barrier, name: Forklift, size: [3, 1.5], height: 1.75}
  - {kind: obstacle, name: Fence, size: [6, 0.25], height: 1, count: 4}
  - {kind: barrier, name: Crate, size: [1.5, 1.5], height: 1.5, count: 3}
  - {kind: barrier, name: Oil drums, size: [1.5, 1.5], height: 1, count: 2}
  - {kind: obstacle, name: Pallets, size: [1.5, 1.5], height: 0.75, count: 2}
