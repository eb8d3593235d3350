id: combat-zone
name: "Cyberpunk RED: Combat Zone"
publisher: Monster Fight Club
units: in
first_turn: has Control first
board: [30, 22]
board_slack: 0.25  # a board typed in whole centimetres is still the size that it is sold as
team: {models: 6, ranks: {leader: 1, gonk: third-down}, eb: 100, cost: EB, gonk_skill: influence, street_cred: true}
skills: [influence, tech, reflexes, melee, ranged, med]
skill_words: {medical: med}
dice:
  red: {faces: 6, called: RED, standing: from reviews}
  yellow: {faces: 8, called: YELLOW, standing: from reviews}
  green: {faces: 12, called: GREEN, standing: from reviews}
kits: {starter: 0, city: 1000}
density: {light: 0.4, normal: 0.56, dense: 0.7}
bands: [red, yellow, green]
cover: red
tolerance: {distance: 1/16, contact: 1/4, degrees: 5}

measures:
  red: {length: 3, standing: assumed, called: RED, colour: "#c1272d", about: the short band of the Limiter}
  yellow: {length: 7, standing: assumed, called: YELLOW, colour: "#b58900", about: the middle band of the Limiter}
  green: {length: 12, standing: assumed, called: GREEN, colour: "#1b7837", about: the long band of the Limiter}
  reach: {length: 1, standing: assumed, called: REACH, about: the width of the Limiter}
  base: {length: 27mm, standing: published, called: a standard base, about: a standard base across}
  token: {length: 1, standing: assumed, about: an objective or terminal across}
  lane: {length: 1.25, standing: our default, about: the narrowest gap between pieces of terrain that do not touch}
  centre: {length: 0.5, standing: assumed, about: how far off the centre a centred piece may be}
  tuck: {length: 0.25, standing: assumed, about: how far a tucked objective may be from each leg of its corner}
  building-length: {length: 6, standing: assumed, about: a small building}
  building-width: {length: 6, standing: assumed, about: a small building}
  container-length: {length: 5, standing: assumed, about: a cargo container}
  container-width: {length: 2.5, standing: assumed, about: a cargo container}
  corner-leg: {length: 4, standing: assumed, about: each leg of a ruined corner}
  corner-thickness: {length: 0.25, standing: assumed, about: the wall of a ruined corner}
  barrier-length: {length: 4, standing: assumed, about: a solid barrier}
  barrier-width: {length: 1, standing: assumed, about: a solid barrier}
  obstacle-length: {length: 3, standing: assumed, about: an obstacle that can be crossed}
  obstacle-width: {length: 0.5, standing: assumed, about: an obstacle that can be crossed}
  ship-length: {length: 30, standing: assumed, about: the container ship}
  ship-width: {length: 9, standing: assumed, about: the container ship}
  bridge-length: {length: 5, standing: assumed, about: "the ship's bridge, at the stern"}
  life-saver-spacing: {length: 10, standing: assumed, about: from one life saver to the next along the ship's rail}
  control-room-length: {length: 2, standing: assumed, about: "the crane's control room, at its back end"}
  crane-length: {length: 8, standing: assumed, about: the dock crane}
  crane-width: {length: 4, standing: assumed, about: the dock crane}
  boat-length: {length: 4, standing: assumed, about: the boat}
  boat-width: {length: 2, standing: assumed, about: the boat}
  walkway-length: {length: 8, standing: assumed, about: a walkway}
  walkway-width: {length: 2, standing: assumed, about: a walkway}
  ladder-length: {length: 1, standing: assumed, about: a ladder from rail to rail}
  ladder-width: {length: 0.5, standing: assumed, about: how far a ladder stands out from its wall}
  area-length: {length: 6, standing: assumed, about: a patch of area terrain}
  area-width: {length: 4, standing: assumed, about: a patch of area terrain}
  eye: {length: 1.25, standing: assumed, about: a model's eyes above its base}
  building-height: {length: 4, standing: assumed, about: the height of a building}
  container-height: {length: 2.5, standing: assumed, about: the height of a cargo container}
  corner-height: {length: 3, standing: assumed, about: the height of a ruined corner}
  barrier-height: {length: 1.5, standing: assumed, about: the height of a solid barrier}
  obstacle-height: {length: 0.75, standing: assumed, about: the height of an obstacle}
  walkway-height: {length: 0.25, standing: assumed, about: the thickness of a walkway}
  ladder-height: {length: 3, standing: assumed, about: the height of a ladder}
  area-height: {length: 3, standing: assumed, about: how high area terrain blocks sight}
  ship-height: {length: 3, standing: assumed, about: the height of the ship's deck}
  crane-height: {length: 6, standing: assumed, about: the height of the dock crane}
  boat-height: {length: 0.5, standing: assumed, about: the height of the boat}

kinds:
  water: {prefix: water, traits: [terrain, open]}
  ship:
    prefix: ship
    traits: [terrain, solid, floats]
    drawn: ship
    size: [ship-length, ship-width]
    height: ship-height
    fittings:
      - {name: bridge, at: back, size: bridge-length}
      - {name: life saver, at: sides, size: life-saver-spacing}
  boat: {prefix: boat, traits: [terrain, crossable, floats], size: [boat-length, boat-width], height: boat-height}
  building: {prefix: b, traits: [terrain, solid], drawn: building, size: [building-length, building-width], height: building-height}
  container: {prefix: c, traits: [terrain, solid, doors], drawn: container, size: [container-length, container-width], height: container-height}
  corner: {prefix: r, traits: [terrain, solid], drawn: ruin, size: [corner-leg, corner-leg], height: corner-height, wall: corner-thickness}
  barrier: {prefix: w, traits: [terrain, solid], catch_all: true, drawn: wall, size: [barrier-length, barrier-width], height: barrier-height}
  obstacle: {prefix: x, traits: [terrain, crossable], catch_all: true, size: [obstacle-length, obstacle-width], height: obstacle-height}
  crane:
    prefix: crane
    traits: [terrain, crossable, open]
    size: [crane-length, crane-width]
    height: crane-height
    fittings:
      - {name: control room, at: back, size: control-room-length}
  area: {prefix: z, traits: [terrain, crossable, open, area], catch_all: true, size: [area-length, area-width], height: area-height}
  walkway: {prefix: k, traits: [terrain, crossable, walkway], size: [walkway-length, walkway-width], height: walkway-height}
  ladder: {prefix: l, traits: [terrain, crossable, ladder], size: [ladder-length, ladder-width], height: ladder-height}
  objective: {prefix: o, traits: [token], diameter: token}
  terminal: {prefix: t, traits: [token], drawn: square, diameter: token}
  model: {prefix: m, diameter: base}

terrain_rules:
  water:
    - "Swim (a Basic action, Dangerous): the only way through water, as far as the action's colour."
    - A fall from the ship or the crane does no damage if it ends in water.
  ship:
    - "Moving ship: agree its speed before play. Unless it is stationary, every Inspire drifts all swimmers towards the edge astern. Our ruling: by RED when docking, YELLOW when steering, GREEN in open water."
    - "Toss Lifeline (within REACH of a life saver): one swimmer in range of the action's colour, heights ignored, may [RE]act to come within REACH of the thrower."
  crane:
    - "Hack Crane (from its control room; our ruling: Tech): drive it forward or back as far as the action's colour, or lift the container under it with any riders, or set that down, or drop it."
    - "Dropped container: whoever is under it or on it rolls Reflexes against an Obstacle die attack with Deadly Crits. Owners put survivors in contact with it."
    - "Rammed by a carried container: the same roll. Pass, and step just clear. Fail, and take the damage and be pushed along until it stops or you fall. Pinned against a second container, you are taken out."

# The GREEN die, a d12. The order is inferred from the booklet's pages.
mission_die:
  - {scenario: turf-war}
  - {scenario: the-mule}
  - {scenario: data-sweep}
  - {scenario: frame-up}
  - {scenario: quarter-mile}
  - {scenario: recovery}
  - {scenario: corporate-ladder}
  - {scenario: heist}
  - {scenario: crossing-barricades}
  - {scenario: hot-zone}
  - {scenario: corporate-affairs}
  - {scenario: secret-stash, least_eb: 200}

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
    advice: List its models, those in reserve too.
  - {id: no-reserves, pieces: {kind: model}, starts: on-table}
  - {id: tokens-in-play, pieces: {kind: token}, starts: on-table}
  - {id: objectives, severity: warning, pieces: {kind: objective}, count: {exactly: 0}}
  - {id: terminals, severity: warning, pieces: {kind: terminal}, count: {exactly: 0}}
  - id: special-deployment
    severity: warning
    pieces: {kind: model, tags: special-deployment}
    flag: deploys by its own card, so its zone and reserve are not checked
  - {id: out-of-the-water, severity: warning, pieces: {not: {kind: [floats, water]}}, out_of: {kind: water}}
  - {id: lanes, severity: generate-only, pieces: {kind: terrain}, lanes: lane}
  - {id: doors-clear, severity: generate-only, pieces: {kind: container}, doors_clear: base}
