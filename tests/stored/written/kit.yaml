# List the terrain that you own. The sizes below are assumed: measure your own pieces.
# Kinds: building, container, corner, barrier (all solid); obstacle (can be crossed); ship, crane, boat.
# A shape is size: [length, width], diameter: 3, or outline: [[0, 0], [6, 0], [3, 4]]. A corner's size is its two legs.
# A piece may have a name, such as name: Noodle bar.
format: 1
name: Harbour kit
units: in
pieces:
  - {kind: ship, size: [30, 9], count: 1}
  - {kind: crane, size: [8, 4], count: 1}
  - {kind: boat, size: [4, 2], count: 1}
  - {kind: container, size: [5, 2.5], count: 25}
  - {kind: building, size: [6, 4], count: 1}
  - {kind: barrier, size: [4, 1], count: 8}
  - {kind: obstacle, size: [3, 0.5], count: 10}
