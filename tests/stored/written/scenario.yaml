# Your copy of Heist, as Battlespace reads it, for Cyberpunk RED: Combat Zone (Monster Fight Club). It is unofficial.
# Change what you like, and give this file to `battlespace generate`; sheets then say that the scenario is your own.
# The briefing does not follow the rules by itself: change both. For a new scenario, change the id and the name too.
# The keys are explained in docs/scenario-files.md.

id: heist
name: Heist
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must unlock two of the four terminals on a guarded vault.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters, called: the quarter where the defender's two edges meet}
places:
  home: [{whole: {short_edge_of: quarter}}, {long_edge_of: quarter}]
groups:
  vault: {called: vault, among: {kind: building}, nearest_centre: 1}
setup:
  - {kind: building, group: vault}
  - {kind: terminal, count: 4}
  - {team: defender}
  - {team: attacker}
rules:
  - id: vault
    pieces: {group: vault}
    count: {exactly: 1}
    advice: Put a small building at the centre. A container will do only on a board smaller than 44x30.
  - id: vault-at-centre
    pieces: {group: vault}
    centred: {distance: centre, of: centre}
  - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
  - {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
  - {id: terminals-at-corners, pieces: {kind: terminal}, at_corners_of: {group: vault}}
  - id: half-guard-the-vault
    pieces: {kind: model, side: defender}
    split:
      - {share: half-down, within: {distance: yellow, of: {group: vault}}}
      - {share: rest, within: {distance: red, of: home}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {opposite: home}}
  ## The rules of every table in this game. `drop: ID` takes one away.
  ## To change one, take the # and its space away, then edit the line.
  # - {id: on-the-table, on_table: true}
  # - {id: no-overlap, no_overlap: true}
  # - {id: supported, supported: true}
  # - {id: teams, pieces: {kind: model}, count: {at_least: 1, per: side}, advice: 'List its models, those in reserve too.'}
  # - {id: no-reserves, pieces: {kind: model}, starts: on-table}
  # - {id: tokens-in-play, pieces: {kind: token}, starts: on-table}
  # - {id: objectives, severity: warning, pieces: {kind: objective}, count: {exactly: 0}}
  # - {id: special-deployment, severity: warning, pieces: {kind: model, tags: special-deployment}, flag: 'deploys by its own card, so its zone and reserve are not checked'}
  # - {id: out-of-the-water, severity: warning, pieces: {not: {kind: [floats, water]}}, out_of: {kind: water}}
  # - {id: lanes, severity: generate-only, pieces: {kind: terrain}, lanes: lane}
  # - {id: doors-clear, severity: generate-only, pieces: {kind: container}, doors_clear: base}
small_board:
  under: [44, 30]
  groups:
    vault: {called: vault, among: {kind: [building, container]}, nearest_centre: 1}
  setup:
    - {kind: container, group: vault}
    - {kind: terminal, count: 4}
    - {team: defender}
    - {team: attacker}
roll_off: {die: red, add: street-cred, reroll: true, order: [defender, attacker]}
briefing:
  before: Meant for 200 EB or more. For less, on a small board, a container stands in for the building.
  setup:
    - The defender stands the vault (here {vault}) at the centre.
    - Put a terminal on the ground against each of its four outer corners.
    - The defender deploys {half-down of defender models} within {yellow} of the vault.
    - The other defenders go within {red} of {home}.
    - The attacker deploys fully within RED of {opposite home}.
  rules: "Send Signal (a Difficult action, for an attacker at a terminal): add 1 to the Obstacle die for every terminal still in play that a defender touches. Success unlocks this terminal, which is removed. Failure costs the model a wound."
  win:
    - The attacker wins by unlocking 2 of the 4 terminals.
    - The defender wins once the attacker has lost {half-up of attacker models}.
  consequences: One of the winner's characters may be promoted.
  rulings: Unless the booklet's action card shows otherwise, Send Signal rolls Tech, within REACH of the terminal.

measures:
  ## The game's measures. A bare number is in inches.
  ## To change one, take the # and its space away, then edit the line.
  # red: 3  # assumed: the short band of the Limiter
  # yellow: 7  # assumed: the middle band of the Limiter
  # green: 12  # assumed: the long band of the Limiter
  # reach: 1  # assumed: the width of the Limiter
  # base: 27mm  # published: a standard base across
  # token: 1  # assumed: an objective or terminal across
  # lane: 1.25  # our default: the narrowest gap between pieces of terrain that do not touch
  # centre: 0.5  # assumed: how far off the centre a centred piece may be
  # tuck: 0.25  # assumed: how far a tucked objective may be from each leg of its corner
  # building-length: 6  # assumed: a small building
  # building-width: 6  # assumed: a small building
  # container-length: 5  # assumed: a cargo container
  # container-width: 2.5  # assumed: a cargo container
  # corner-leg: 4  # assumed: each leg of a ruined corner
  # corner-thickness: 0.25  # assumed: the wall of a ruined corner
  # barrier-length: 4  # assumed: a solid barrier
  # barrier-width: 1  # assumed: a solid barrier
  # obstacle-length: 3  # assumed: an obstacle that can be crossed
  # obstacle-width: 0.5  # assumed: an obstacle that can be crossed
  # ship-length: 30  # assumed: the container ship
  # ship-width: 9  # assumed: the container ship
  # bridge-length: 5  # assumed: the ship's bridge, at the stern
  # life-saver-spacing: 10  # assumed: from one life saver to the next along the ship's rail
  # control-room-length: 2  # assumed: the crane's control room, at its back end
  # crane-length: 8  # assumed: the dock crane
  # crane-width: 4  # assumed: the dock crane
  # boat-length: 4  # assumed: the boat
  # boat-width: 2  # assumed: the boat
