# Pieces with no size take the assumed one, which --set can change.
name: Large city kit
pieces:
  - {kind: building, count: 2}
  - {kind: building, size: [8, 6]}
  - {kind: building, size: [6, 4], count: 3}
  - {kind: building, size: [4, 4], count: 2}
  - {kind: building, outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 7], [0, 7]]}
  - {kind: container, count: 10}
  - {kind: corner, count: 12}
  - {kind: barrier, count: 14}
  - {kind: obstacle, count: 20}
