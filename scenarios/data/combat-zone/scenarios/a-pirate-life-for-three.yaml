id: a-pirate-life-for-three
name: A Pirate Life for Three
game: combat-zone
source: Outgunned & Overboard
summary: Three crews race across the yard to steal the same ship.
roles: [early, timely, late]
control: early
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
  - {kind: container, count: 16, at_least: 5}
  - kind: container
    count: 4
    at_least: 1
    on_top_of: {group: ship}
    say: Fill the yard with most of the containers, and stand a few on deck.
  - kind: objective
    values: 10
    on_top_of: {group: ship}
    say: Put marker 10 on the ship, in plain view. It counts the mooring cables.
  - team: late
    only: &characters {not: {tags: gonk}}
    count: half-down
    say: Late deploys up to {half-down of late characters} within {red} of the City side.
  - team: timely
    only: *characters
    count: half-down
    say: Timely deploys up to {half-down of timely characters} within {yellow} of the City side, but beyond RED.
  - team: early
    only: *characters
    count: half-down
    say: Early deploys up to {half-down of early characters} within {green} of the City side, but beyond YELLOW.
  - {team: late, reserve: true}
  - {team: timely, reserve: true}
  - {team: early, reserve: true}
drop: no-reserves
rules:
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 1}}
  - {id: marker-value, pieces: {kind: objective}, values: 10}
  - {id: marker-on-ship, pieces: {kind: objective}, on_top_of: {group: ship}}
  - id: half-the-characters
    pieces: {kind: model, deployed: true, not: {tags: gonk}}
    count: {at_most: half-down, of: {kind: model, not: {tags: gonk}}, per: side}
    advice: "List the others, each in reserve."
  - {id: gonks-in-reserve, pieces: {kind: model, tags: gonk}, starts: in-reserve}
  - {id: late-deploys, pieces: {kind: model, side: late}, within: {distance: red, of: city}}
  - {id: timely-deploys, pieces: {kind: model, side: timely}, within: {distance: yellow, of: city}}
  - id: timely-beyond-red
    pieces: {kind: model, side: timely}
    at_least: {distance: red, from: city, strictly: true}
  - {id: early-deploys, pieces: {kind: model, side: early}, within: {distance: green, of: city}}
  - id: early-beyond-yellow
    pieces: {kind: model, side: early}
    at_least: {distance: yellow, from: city, strictly: true}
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
roll_off: {die: green, add: street-cred, reroll: true}
briefing:
  before: Meant for 200 to 500 EB on a table of 48x36 in or more. Allow 3 to 4 hours.
  reserves: All other characters, and every Gonk, start in reserve.
  rules:
    - "Unmoor (an action on deck, within {red} of the rail): a success lowers the marker by 1. Once it would drop under 2, take it away."
    - "I'm the Captain Now (an action for a character on the bridge): each rival rolls an Obstacle die and adds the marker's number. Your roll must beat both totals."
    - When a Leader activates on the bridge, its player may pay a Luck token to lower the marker by 1.
    - "The ship's speed in this game: {speed}."
  win: Take the ship's bridge. The first to succeed there at I'm the Captain Now wins.
  rulings:
    - Where the ship's bridge and life savers and the crane's control room lie is assumed. Go by your models.
    - What the booklet calls "Set Sail" is I'm the Captain Now.
    - The scenario names no way in for reserves, so they follow the core rules.
    - Unless the booklet's action card shows otherwise, Unmoor and I'm the Captain Now roll Tech.

result:
  tally: Models lost
  won_by: Took the bridge
  draw: false
