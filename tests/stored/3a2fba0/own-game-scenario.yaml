# Your copy of Three Beacons, as Battlespace reads it, for Any skirmish game. It is unofficial. Change what you like,
# and give this file to `battlespace generate`; sheets then say that the scenario is your own. The briefing does not
# follow the rules by itself: change both. For a new scenario, change the id and the name too. The keys are explained
# in docs/scenario-files.md.

id: three-beacons
name: Three Beacons
game: game.yaml
source: Our own missions
summary: The players set three beacons between their lines, then fight to hold them.
roles: [attacker, defender]
control: attacker
measures:
  zone: 6
  clear: 6
  apart: 8
  ## The game's measures. A bare number is in inches.
  ## To change one, take the # and its space away, then edit the line.
  # base: 32mm  # assumed: a model's base across
  # token: 1  # assumed: a token across
  # eye: 1.25  # assumed: a model's eyes above its base
  # lane: 1.5  # our default: the narrowest gap between pieces of terrain that do not touch
  # cover: 3  # our default: how near to terrain the report counts as in cover
  # centre: 0.5  # our default: how far off the centre a centred piece may be
  # building-length: 6  # assumed: a small building
  # building-width: 5  # assumed: a small building
  # building-height: 4  # assumed: the height of a building
  # corner-leg: 4  # assumed: each leg of a ruined corner
  # corner-thickness: 0.25  # assumed: the wall of a ruined corner
  # corner-height: 3  # assumed: the height of a ruined corner
  # container-length: 5  # assumed: a container
  # container-width: 2.5  # assumed: a container
  # container-height: 2.5  # assumed: the height of a container
  # barrier-length: 4  # assumed: a solid barrier
  # barrier-width: 1  # assumed: a solid barrier
  # barrier-height: 1.5  # assumed: the height of a solid barrier
  # obstacle-length: 3  # assumed: an obstacle that can be crossed
  # obstacle-width: 0.5  # assumed: an obstacle that can be crossed
  # obstacle-height: 0.75  # assumed: the height of an obstacle
  # area-length: 6  # assumed: a patch of area terrain
  # area-width: 4  # assumed: a patch of area terrain
  # area-height: 3  # assumed: how high area terrain blocks sight
  # walkway-length: 8  # assumed: a walkway
  # walkway-width: 2  # assumed: a walkway
  # walkway-height: 0.25  # assumed: the thickness of a walkway
  # ladder-length: 1  # assumed: a ladder from rail to rail
  # ladder-width: 0.5  # assumed: how far a ladder stands out from its wall
  # ladder-height: 3  # assumed: the height of a ladder
choices:
  edge: {by: defender, among: edges}
places:
  zones: {around: [edge, {opposite: edge}], distance: zone}
setup:
  - choose: edge
    say: The defender picks an edge.
  - kind: objective
    count: 3
    by: [attacker, defender]
    say: Attacker first, take turns to place three objectives, each {apart} or more from the others and {clear} or more from both zones.
  - team: defender
    say: The defender deploys fully within {zone} of {edge}.
  - team: attacker
    say: The attacker deploys fully within {zone} of {opposite edge}.
rules:
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 3}}
  - {id: objectives-apart, pieces: {kind: objective}, at_least: {distance: apart, from: {kind: objective}}}
  - {id: objectives-clear-of-zones, pieces: {kind: objective}, at_least: {distance: clear, from: zones}}
  - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: zone, of: edge}}
  - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: zone, of: {opposite: edge}}}
  ## The rules of every table in this game. `drop: ID` takes one away.
  ## To change one, take the # and its space away, then edit the line.
  # - {id: on-the-table, on_table: true}
  # - {id: no-overlap, no_overlap: true}
  # - {id: supported, supported: true}
  # - {id: footing, footing: true}
  # - {id: floors-clear, floors_clear: true}
  # - {id: walkway-spans, pieces: {kind: walkway}, spans: true}
  # - {id: ladder-touches, pieces: {kind: ladder}, climbs: true}
  # - {id: stack-stands, severity: warning, balanced: true}
  # - {id: teams, pieces: {kind: model}, count: {at_least: 1, per: side}, advice: 'List its models, those in reserve too.'}
  # - {id: no-reserves, pieces: {kind: model}, starts: on-table}
  # - {id: tokens-in-play, pieces: {kind: token}, starts: on-table}
  # - {id: out-of-the-water, severity: warning, pieces: {not: {kind: [floats, open]}}, out_of: {kind: open, not: {kind: crossable}}}
  # - {id: terrain-on-land, severity: generate-only, pieces: {kind: terrain, not: {kind: [floats, walkway]}}, at_least: {distance: 1/64, from: {kind: open, not: {kind: crossable}}}}
  # - {id: lanes, severity: generate-only, pieces: {kind: terrain}, lanes: lane}
roll_off: {die: d6, may_swap: true}
notes: This mission is Battlespace's own, for any skirmish game. Nobody has play-tested it.
briefing:
  rules: A side holds a beacon if it has more models within 3 in of it than the other side has.
  win:
    - From the second round on, each beacon that you hold at a round's end scores 1.
    - After five rounds, the higher score wins.
