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
