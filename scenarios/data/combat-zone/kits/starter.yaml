# Pieces with no size take the assumed one, which --set can change.
name: Starter kit
pieces:
  - {kind: building}
  - {kind: building, size: [6, 4]}
  - {kind: container, count: 5}
  - {kind: corner, count: 8}
  - {kind: barrier, count: 6}
  - {kind: obstacle, count: 10}
