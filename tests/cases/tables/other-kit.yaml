# About as much ground as the sixteen tournament footprints cover, in other shapes.
name: Twenty footprints
pieces:
  - {kind: building, size: [9, 9], count: 2}
  - {kind: building, size: [12, 5], count: 2}
  - {kind: building, size: [7, 5], count: 6}
  - {kind: building, outline: [[0, 0], [8, 0], [8, 3], [3, 3], [3, 8], [0, 8]], count: 2}
  - {kind: barrier, size: [8, 1], count: 4}
  - {kind: container, size: [5, 2.5], count: 4}
