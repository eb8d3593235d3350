# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Harbour kit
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
