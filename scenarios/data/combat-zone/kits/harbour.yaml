# Pieces with no size take the assumed one, which --set can change.
name: Harbour kit
pieces:
  - {kind: ship}
  - {kind: crane}
  - {kind: boat}
  - {kind: container, count: 25}
  - {kind: building, size: [6, 4]}
  - {kind: barrier, count: 8}
  - {kind: obstacle, count: 10}
