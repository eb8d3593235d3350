id: aetherium
name: Aetherium
publisher: Anvil 8 Games
units: sq
board: [16, 16]
team: {models: 4}  # not used: a scenario gives its largest_program
tolerance: {distance: 0.01, contact: 0.01, degrees: 0.1}  # a piece is on its squares or it is not

measures:
  large-length: {length: 4, standing: assumed, about: a large schema}
  large-width: {length: 4, standing: assumed, about: a large schema}
  medium-length: {length: 4, standing: assumed, about: a medium schema}
  medium-width: {length: 2, standing: assumed, about: a medium schema}
  small-length: {length: 2, standing: assumed, about: a small schema}
  small-width: {length: 2, standing: assumed, about: a small schema}
  node: {length: 1, standing: assumed, about: each side of a node}
  pylon: {length: 1, standing: assumed, about: each side of a pylon}
  base: {length: 1, standing: assumed, about: each side of a model}

kinds:
  schema: {prefix: schema, traits: [terrain, crossable], size: [small-length, small-width]}
  node: {prefix: node, traits: [terrain], size: [node, node]}
  pylon: {prefix: pylon, traits: [terrain], size: [pylon, pylon]}
  deployment-token: {prefix: token, traits: [token], diameter: base}
  model: {prefix: m, size: [base, base]}
