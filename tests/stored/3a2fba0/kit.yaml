# List the terrain that you own. The sizes and heights below are assumed: measure your own pieces.
# Kinds: building, container, corner, barrier (all solid); obstacle (can be crossed); walkway, ladder, area; ship, crane,
# boat. Everyday words also do: ruin, car, dumpster, crate, fence, wall, wood.
# A shape is size: [length, width], diameter: 3, or outline: [[0, 0], [6, 0], [3, 4]]. A corner's size is its two legs.
# A piece may have a name, such as name: Noodle bar. floors: [3] gives it an upper floor 3 up.
# always: true puts it on every table.
# Lines such as measures: {red: 3.25} and board: [36, 24] save typing --set and --board.
format: 1
name: Large city kit
units: in
pieces:
  - {kind: building, size: [6, 6], height: 4, count: 2}
  - {kind: building, size: [8, 6], height: 5, count: 1}
  - {kind: building, size: [6, 4], height: 2.5, count: 3}
  - {kind: building, size: [4, 4], height: 5, count: 2}
  - {kind: building, outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 7], [0, 7]], height: 2.5, count: 1}
  - {kind: container, size: [5, 2.5], height: 2.5, count: 10}
  - {kind: corner, size: [4, 4], height: 3, count: 6}
  - {kind: corner, size: [4, 4], height: 4.5, floors: [2.5], count: 6}
  - {kind: barrier, size: [4, 1], height: 1.5, count: 14}
  - {kind: obstacle, size: [3, 0.5], height: 0.75, count: 20}
  - {kind: walkway, size: [8, 2], height: 0.25, count: 2}
  - {kind: walkway, size: [6, 2], height: 0.25, count: 2}
  - {kind: ladder, size: [1, 0.5], height: 5, count: 4}
  - {kind: ladder, size: [1, 0.5], height: 3, count: 2}
