# Pieces with no size take the assumed one, which --set can change.
name: Classic town kit
units: cm
pieces:
  - {kind: building, count: 3}
  - {kind: building, size: [15, 15], count: 3}
  - {kind: building, size: [10, 15], count: 2}
  - {kind: building, size: [15, 25]}
  - {kind: corner, count: 8}
  - {kind: barrier, count: 10}
  - {kind: obstacle, count: 10}
