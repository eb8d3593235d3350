id: cqb
name: Modern CQB
units: sq
board: [24, 20]
team: {models: 6}
tolerance: {distance: 1/16, contact: 1/4, degrees: 5}

measures:
  base: {length: 1, standing: assumed, about: a figure or a marker across}
  extraction: {length: 2, standing: our default, about: each side of the extraction space}
  dwelling-cell: {length: 2, standing: assumed, about: each side of a cell in a Dwellings plan}

kinds:
  model: {prefix: m, diameter: base}
  civilian: {prefix: v, diameter: base}
  concealment: {prefix: c, traits: [token], diameter: base}
  trap: {prefix: t, traits: [token], diameter: base}
  evidence: {prefix: e, traits: [token], diameter: base}
  objective: {prefix: o, traits: [token], diameter: base}
  terminal: {prefix: o, traits: [token], diameter: base}
  camera: {prefix: cam, diameter: base}
  light: {prefix: l, diameter: base}
  barricade: {prefix: b, traits: [terrain], size: [base, base]}
  cover: {prefix: f, traits: [terrain], size: [base, base]}
  extraction: {prefix: x, size: [extraction, extraction]}
