id: cheap-to-shoot-firefight
name: Cheap-to-Shoot Firefight
game: combat-zone
source: Outgunned & Overboard
summary: An ambush on a film set at the docks, scored on style.
roles: [el-capitan, desperado]
control: desperado
board: [48, 36]
kit: harbour
plans: rows
choices:
  edge: {among: edges, called: the Ocean side}
  speed: {called: "the ship's speed", among_values: [stationary, docking, steering, open-water], usually: stationary}
places:
  city: {opposite: edge}
  quay: {midline: edge}
groups:
  ship: {called: ship, among: {kind: ship}, nearest_centre: 1}
setup:
  - {kind: water, fill: {half_at: edge}}
  - {kind: ship, group: ship}
  - kind: crane
    say: The half of the table along {edge}, the Ocean side, is water, with the ship moored in it. The other half is the yard, with the crane, and {city} is the City side.
  - {kind: container, count: 16, at_least: 10}
  - kind: container
    count: 4
    at_least: 1
    on_top_of: {group: ship}
    say: Fill the yard with most of the containers, and stand a few on deck.
  - kind: objective
    count: 10
    on_top_of: {kind: container, not: {on_or_in: {group: ship}}}
    by: desperado
    say: The Desperado puts markers on ten yard containers, and may turn any of those end for end to free blocked doors.
  - kind: boat
    at_least: 0
    by: el-capitan
    say: El Capitan may put one free boat in the water, within {red} of the ship.
  - {team: el-capitan, count: half-up, on_top_of: {group: ship}}
  - team: el-capitan
    say: El Capitan deploys everyone aboard the ship or the boat, or within {yellow} of the ship.
  - team: desperado
    count: 1
    say: The Desperado deploys a single model, within {green} of a rival.
  - {team: desperado, reserve: true}
rules:
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 10}}
  - id: markers-on-yard-containers
    pieces: {kind: objective}
    on_top_of: {kind: container, not: {on_or_in: {group: ship}}}
  - {id: one-marker-a-container, pieces: {kind: objective}, one_on_each: true}
  - id: marked-doors-clear
    severity: warning
    pieces: {kind: container, bearing: {kind: objective}}
    doors_clear: base
  - id: el-capitan-deploys
    pieces: {kind: model, side: el-capitan}
    within: {distance: yellow, of: {group: ship}}
  - {id: boat, pieces: {kind: boat, deployed: true}, count: {at_most: 1}}
  - {id: boat-in-water, pieces: {kind: boat}, fully_in: {kind: water}}
  - {id: boat-near-ship, pieces: {kind: boat}, within: {distance: red, of: {group: ship}}}
  - id: one-desperado-deploys
    pieces: {kind: model, side: desperado, deployed: true}
    count: {exactly: 1}
    advice: The rest of that team starts in reserve.
  - id: desperado-deploys
    pieces: {kind: model, side: desperado}
    within: {distance: green, of: rivals}
  - {id: no-reserves, pieces: {kind: model, side: el-capitan}, starts: on-table}
  - {id: large-board, severity: warning, board_at_least: [48, 36]}
  - {id: water, pieces: {kind: water, deployed: true}, count: {at_least: 1}}
  - {id: water-along-edge, pieces: {kind: water}, along: edge}
  - {id: half-is-water, severity: warning, pieces: {kind: water}, fills: {half_at: edge}}
  - {id: ship, pieces: {kind: ship, deployed: true}, count: {exactly: 1}}
  - {id: ship-in-water, pieces: {kind: ship}, fully_in: {kind: water}}
  - {id: crane, pieces: {kind: crane, deployed: true}, count: {at_least: 1}}
  - {id: crane-in-yard, pieces: {kind: crane}, out_of: {kind: water}}
  - {id: crane-on-ground, pieces: {kind: crane}, on_top_of: ground}
  - id: containers-on-deck
    pieces: {kind: container, on_or_in: {group: ship}}
    count: {at_least: 1}
    advice: "Put one on top of the ship."
  - id: most-containers-in-yard
    pieces: {kind: container, on_or_in: {group: ship}}
    count: {at_most: under-half, of: {kind: container, deployed: true}}
    advice: Move some to the yard.
  - id: out-of-the-water
    severity: warning
    pieces: {not: {kind: [floats, water, crane]}}
    out_of: {kind: water}
  # What makes it look like a harbour.
  - {id: moored, severity: generate-only, pieces: {kind: [ship, crane]}, touching: quay}
  - {id: alongside, severity: generate-only, pieces: {kind: [ship, crane, boat]}, facing: {along: edge}}
  - {id: crane-serves-ship, severity: generate-only, pieces: {kind: crane}, fully_within: {distance: yellow, of: {group: ship}}}
  - id: quay-clear
    severity: generate-only
    pieces: {kind: [container, building, corner, barrier, obstacle], not: {on_or_in: {group: ship}}}
    at_least: {distance: lane, from: {kind: [water, crane]}}
roll_off: {die: green, add: street-cred}
briefing:
  before: Meant for 200 to 500 EB on a table of 48x36 in or more. Allow 3 to 4 hours.
  reserves: The rest of the Desperado's team starts in reserve. Each comes on touching the doors of a marked container, or at {city}.
  rules:
    - "Style: a character scores for each Crit that it rolls, 3 on a GREEN die, 2 on YELLOW and 1 on RED. Keep a tally for each one."
    - Each time you Inspire, draw 4 Loot cards and share them among your characters as you like.
    - When Luck re-rolls a Gonk's die, a Fumble or anything under 5 counts as 5.
    - "The ship's speed in this game: {speed}."
  win:
    - Play stops when the Loot deck runs out.
    - The most Style on surviving characters wins. El Capitan wins a tie.
  rulings:
    - Where the ship's bridge and life savers and the crane's control room lie is assumed. Go by your models.
    - A character that is taken out loses its own Style points, and the rest of its team keep theirs.

result:
  tally: Style on surviving characters
  won_by: [Most Style, "El Capitan, on a tie"]
  draw: false
