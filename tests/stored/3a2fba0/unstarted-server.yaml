# Service Denial: an unofficial setup for Aetherium, by Battlespace.
# Lengths are in squares, and at is a centre: [2.5, 0.5] is the square C1.
# The server's size, the shapes and the symbols are assumed. The sheet names every assumption.
format: 1
scenario: service-denial
units: sq
board: [16, 16]
seed: 2
players_place: true
largest_program: {first: 4, second: 4}
pieces:
  - {id: large-1, kind: schema, tags: [large], at: [7, 4], size: [4, 4]}
  - {id: large-2, kind: schema, tags: [large], at: [8, 10], size: [4, 4]}
  - {id: medium-1, kind: schema, tags: [medium], at: [14, 4], size: [4, 2]}
  - {id: medium-2, kind: schema, tags: [medium], at: [12, 13], size: [4, 2], angle: 90}
  - {id: small-1, kind: schema, tags: [small], at: [3, 13], size: [2, 2]}
  - {id: small-2, kind: schema, tags: [small], at: [2, 4], size: [2, 2]}
  - {id: node-1, kind: node, at: [7.5, 3.5], size: [1, 1], on_top_of: large-1}
  - {id: node-2, kind: node, at: [7.5, 9.5], size: [1, 1], on_top_of: large-2}
  - {id: pylon-1, kind: pylon, at: [12.5, 4.5], size: [1, 1], on_top_of: medium-1}
  - {id: pylon-2, kind: pylon, at: [12.5, 12.5], size: [1, 1], on_top_of: medium-2}
  - {id: pylon-3, kind: pylon, at: [2.5, 12.5], size: [1, 1], on_top_of: small-1}
  - {id: pylon-4, kind: pylon, at: [2.5, 3.5], size: [1, 1], on_top_of: small-2}
measures:
  large-length: 4
  large-width: 4
  medium-length: 4
  medium-width: 2
  small-length: 2
  small-width: 2
  node: 1
  pylon: 1
  base: 1
options: {models: [4, 4], effort: 1, players_place: true, board: [16, 16]}
