# A skirmish game with no bands, ranks or budget. A user's own game file starts from this one.
id: generic
name: Any skirmish game
units: in
board: [36, 36]
board_slack: 0.25
team: {models: 6}
dice: {d4: {faces: 4}, d6: {faces: 6}, d8: {faces: 8}, d10: {faces: 10}, d12: {faces: 12}, d20: {faces: 20}}
density: {light: 0.27, normal: 0.37, dense: 0.49}
cover: cover
tolerance: {distance: 1/16, contact: 1/4, degrees: 5}

measures:
  base: {length: 32mm, standing: assumed, about: a model's base across}
  token: {length: 1, standing: assumed, about: a token across}
  eye: {length: 1.25, standing: assumed, about: a model's eyes above its base}
  lane: {length: 1.5, standing: our default, about: the narrowest gap between pieces of terrain that do not touch}
  cover: {length: 3, standing: our default, about: how near to terrain the report counts as in cover}
  centre: {length: 0.5, standing: our default, about: how far off the centre a centred piece may be}
  building-length: {length: 6, standing: assumed, about: a small building}
  building-width: {length: 5, standing: assumed, about: a small building}
  building-height: {length: 4, standing: assumed, about: the height of a building}
  corner-leg: {length: 4, standing: assumed, about: each leg of a ruined corner}
  corner-thickness: {length: 0.25, standing: assumed, about: the wall of a ruined corner}
  corner-height: {length: 3, standing: assumed, about: the height of a ruined corner}
  container-length: {length: 5, standing: assumed, about: a container}
  container-width: {length: 2.5, standing: assumed, about: a container}
  container-height: {length: 2.5, standing: assumed, about: the height of a container}
  barrier-length: {length: 4, standing: assumed, about: a solid barrier}
  barrier-width: {length: 1, standing: assumed, about: a solid barrier}
  barrier-height: {length: 1.5, standing: assumed, about: the height of a solid barrier}
  obstacle-length: {length: 3, standing: assumed, about: an obstacle that can be crossed}
  obstacle-width: {length: 0.5, standing: assumed, about: an obstacle that can be crossed}
  obstacle-height: {length: 0.75, standing: assumed, about: the height of an obstacle}
  area-length: {length: 6, standing: assumed, about: a patch of area terrain}
  area-width: {length: 4, standing: assumed, about: a patch of area terrain}
  area-height: {length: 3, standing: assumed, about: how high area terrain blocks sight}
  walkway-length: {length: 8, standing: assumed, about: a walkway}
  walkway-width: {length: 2, standing: assumed, about: a walkway}
  walkway-height: {length: 0.25, standing: assumed, about: the thickness of a walkway}
  ladder-length: {length: 1, standing: assumed, about: a ladder from rail to rail}
  ladder-width: {length: 0.5, standing: assumed, about: how far a ladder stands out from its wall}
  ladder-height: {length: 3, standing: assumed, about: the height of a ladder}

kinds:
  water: {prefix: water, traits: [terrain, open]}
  area: {prefix: z, traits: [terrain, crossable, open, area], catch_all: true, size: [area-length, area-width], height: area-height, owned: 3}
  building: {prefix: b, traits: [terrain, solid], drawn: building, size: [building-length, building-width], height: building-height, owned: 7}
  container: {prefix: c, traits: [terrain, solid], drawn: container, size: [container-length, container-width], height: container-height, owned: 5}
  corner: {prefix: r, traits: [terrain, solid], drawn: ruin, size: [corner-leg, corner-leg], height: corner-height, wall: corner-thickness, owned: 14}
  barrier: {prefix: w, traits: [terrain, solid], catch_all: true, drawn: wall, size: [barrier-length, barrier-width], height: barrier-height, owned: 12}
  obstacle: {prefix: x, traits: [terrain, crossable], catch_all: true, size: [obstacle-length, obstacle-width], height: obstacle-height, owned: 12}
  walkway: {prefix: k, traits: [terrain, crossable, walkway], size: [walkway-length, walkway-width], height: walkway-height}
  ladder: {prefix: l, traits: [terrain, crossable, ladder], size: [ladder-length, ladder-width], height: ladder-height}
  objective: {prefix: o, traits: [token], diameter: token}
  model: {prefix: m, diameter: base}

# A scenario or a game file replaces one of these by giving a rule the same id, or takes it away with `drop`.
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
    advice: List its models, those in reserve too.
  - {id: no-reserves, pieces: {kind: model}, starts: on-table}
  - {id: tokens-in-play, pieces: {kind: token}, starts: on-table}
  - {id: out-of-the-water, severity: warning, pieces: {not: {kind: [floats, open]}}, out_of: {kind: open, not: {kind: crossable}}}
  - id: terrain-on-land
    severity: generate-only
    pieces: {kind: terrain, not: {kind: [floats, walkway]}}
    at_least: {distance: 1/64, from: {kind: open, not: {kind: crossable}}}
  - {id: lanes, severity: generate-only, pieces: {kind: terrain}, lanes: lane}
