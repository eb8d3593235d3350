id: classic
name: Classic Combat Zone
publisher: em4 Miniatures
units: cm
board: [90, 60]  # a small table, for a scenario that names none
team: {models: 8}
kits: {classic: 0}
density: {light: 0.32, normal: 0.42, dense: 0.54}
tolerance: {distance: 1/16in, contact: 1/4in, degrees: 5}
cover: cover

measures:
  deployment: {length: 15, standing: our default, colour: "#555555", about: the depth of a deployment zone}
  leader: {length: 15, standing: published, about: coherency with a Leader}
  sub-leader: {length: 10, standing: published, about: coherency with a Sub-Leader}
  cyber-ears: {length: 20, standing: published, about: coherency with a Leader for a figure with Cyber-ears}
  group-spacing: {length: 28, standing: our default, about: how far apart generate keeps the Leaders of one side}
  cover: {length: 7.5, standing: our default, about: how near terrain must be to count as cover in the report}
  base: {length: 2.5, standing: assumed, about: a figure's base across}
  large-base: {length: 4, standing: assumed, about: the base of an enforcer or a vehicle across}
  token: {length: 2.5, standing: assumed, about: an objective across}
  lane: {length: 3.5, standing: our default, about: the narrowest gap between pieces of terrain that do not touch}
  building-length: {length: 20, standing: assumed, about: a building from its back to its door}
  building-width: {length: 15, standing: assumed, about: a building}
  container-length: {length: 12, standing: assumed, about: a cargo container}
  container-width: {length: 6, standing: assumed, about: a cargo container}
  corner-leg: {length: 10, standing: assumed, about: each leg of a ruined corner}
  corner-thickness: {length: 0.6, standing: assumed, about: the wall of a ruined corner}
  barrier-length: {length: 12, standing: assumed, about: a solid wall}
  barrier-width: {length: 2, standing: assumed, about: a solid wall}
  obstacle-length: {length: 10, standing: assumed, about: an obstacle that can be crossed}
  obstacle-width: {length: 1.5, standing: assumed, about: an obstacle that can be crossed}
  walkway-length: {length: 20, standing: assumed, about: a walkway}
  walkway-width: {length: 5, standing: assumed, about: a walkway}
  ladder-length: {length: 2.5, standing: assumed, about: a ladder from rail to rail}
  ladder-width: {length: 1, standing: assumed, about: how far a ladder stands out from its wall}
  area-length: {length: 15, standing: assumed, about: a patch of area terrain}
  area-width: {length: 10, standing: assumed, about: a patch of area terrain}
  eye: {length: 3.2, standing: assumed, about: a model's eyes above its base}
  building-height: {length: 10, standing: assumed, about: the height of a building}
  container-height: {length: 6, standing: assumed, about: the height of a cargo container}
  corner-height: {length: 7.5, standing: assumed, about: the height of a ruined corner}
  barrier-height: {length: 4, standing: assumed, about: the height of a solid barrier}
  obstacle-height: {length: 2, standing: assumed, about: the height of an obstacle}
  walkway-height: {length: 0.5, standing: assumed, about: the thickness of a walkway}
  ladder-height: {length: 7.5, standing: assumed, about: the height of a ladder}
  area-height: {length: 7.5, standing: assumed, about: how high area terrain blocks sight}

kinds:
  building: {prefix: b, traits: [terrain, solid, doors], drawn: building, size: [building-length, building-width], height: building-height}
  container: {prefix: c, traits: [terrain, solid, doors], drawn: container, size: [container-length, container-width], height: container-height}
  corner: {prefix: r, traits: [terrain, solid], drawn: ruin, size: [corner-leg, corner-leg], height: corner-height, wall: corner-thickness}
  barrier: {prefix: w, traits: [terrain, solid], catch_all: true, drawn: wall, size: [barrier-length, barrier-width], height: barrier-height}
  obstacle: {prefix: x, traits: [terrain, crossable], catch_all: true, size: [obstacle-length, obstacle-width], height: obstacle-height}
  area: {prefix: z, traits: [terrain, crossable, open, area], catch_all: true, size: [area-length, area-width], height: area-height}
  walkway: {prefix: k, traits: [terrain, crossable, walkway], size: [walkway-length, walkway-width], height: walkway-height}
  ladder: {prefix: l, traits: [terrain, crossable, ladder], size: [ladder-length, ladder-width], height: ladder-height}
  objective: {prefix: o, traits: [token], diameter: token}
  model: {prefix: m, diameter: base}

# The commonest of the everyday words (../words.yaml), in round centimetres. Every size and height is assumed.
words:
  ruin: {kind: corner, look: ruin, size: [15, 12.5], height: 7.5}
  wall: {kind: barrier, look: wall, size: [15, 1], height: 5}
  car: {kind: barrier, look: vehicle, size: [10, 5], height: 4}
  van: {kind: barrier, look: vehicle, size: [12.5, 5.5], height: 5}
  truck: {kind: barrier, look: vehicle, size: [17.5, 6], height: 6}
  dumpster: {kind: barrier, look: scatter, size: [5, 3], height: 2.5}
  crate: {kind: barrier, look: scatter, size: [4, 4], height: 4}
  fence: {kind: obstacle, look: fence, size: [15, 0.5], height: 2.5}
  sandbags: {kind: obstacle, look: wall, size: [7.5, 2], height: 2}
  shack: {kind: building, look: building, size: [10, 7.5], height: 6}
  tower: {kind: building, look: building, size: [7.5, 7.5], height: 19}
  stairs: {kind: ladder, look: ladder, size: [6, 3], height: 6}
  wood: {kind: area, look: trees, size: [15, 10], height: 7.5}
  rubble: {kind: area, look: rubble, size: [12.5, 10], height: 2.5}

# A scenario replaces one of these by giving a rule the same id, or takes it away with `drop`.
rules:
  - {id: on-the-table, on_table: true}
  - {id: no-overlap, no_overlap: true}
  - {id: supported, supported: true}
  - {id: footing, footing: true}
  - {id: floors-clear, floors_clear: true}
  - {id: walkway-spans, pieces: {kind: walkway}, spans: true}
  - {id: ladder-touches, pieces: {kind: ladder}, climbs: true}
  - {id: stack-stands, severity: warning, balanced: true}
  - id: teams
    pieces: {kind: model}
    count: {at_least: 1, per: side}
    advice: List its figures.
  - {id: no-reserves, pieces: {kind: model}, starts: on-table}
  - {id: lanes, severity: generate-only, pieces: {kind: terrain}, lanes: lane}
  - {id: doors-clear, severity: generate-only, pieces: {kind: doors}, doors_clear: base}
