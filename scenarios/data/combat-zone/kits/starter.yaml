# Pieces with no size or height take the assumed one, which --set can change. All other figures are assumed too.
name: Starter kit
pieces:
  - {kind: building}
  - {kind: building, size: [6, 4], height: 2.5}
  - {kind: container, count: 5}
  - {kind: corner, count: 4}
  - {kind: corner, height: 4.5, floors: [2.5], count: 4}
  - {kind: barrier, count: 6}
  - {kind: obstacle, count: 10}
