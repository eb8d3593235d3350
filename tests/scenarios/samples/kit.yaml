name: My shelf
units: in
pieces:
  - {kind: building, name: Noodle bar, size: [6, 4]}
  - {kind: building, outline: [[0, 0], [6, 0], [3, 4.5]]}
  - {kind: building, name: Silo, diameter: 3.5, count: 2}
  - {kind: container, size: [12cm, 6cm], count: 4}
  - {kind: obstacle, count: 6}
