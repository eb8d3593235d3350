# A game of your own, for Battlespace. Name this file in a scenario, as in `game: my-game.yaml`.
# Only id and name are needed: delete any other key to take its default. docs/own-games.md explains them all.
id: my-game
name: My Game
units: in          # or cm: the unit of every bare number here, and in this game's scenarios
board: [48, 48]    # the usual table
terrain: natural   # or built, which lines the pieces up on streets
ground: {open_share: 0.2, passage: 0.25}  # what the layout aims at: docs/tables.md

# Lengths that rules may name. One with a colour is drawn as a band on the map.
measures:
  base: 32mm       # a model's base, across
  token: 40mm
  move: 6
  charge: {length: 12, called: Charge, colour: red}

# Terrain is solid (blocks the way and sight), crossable (blocks neither way), area (may be entered, and blocks sight
# through it) or open (water). It may be drawn as any look in docs/files.md, such as trees, building, fence or plain.
# owned is how many are on hand when no --kit is given.
kinds:
  wood: {traits: [area], size: [8, 6], height: 4, drawn: trees, owned: 5}
  hill: {traits: [solid], size: [9, 6], height: 1.5, drawn: hill, owned: 2}
  rock: {traits: [solid], diameter: 4, height: 3, drawn: rocks, owned: 5}
  hedge: {traits: [crossable], size: [6, 1], height: 1, drawn: hedge, owned: 8}
  treasure: {traits: [token]}   # there is always the token `objective` too

dice: [d6]
models: 8                 # in each team, unless --models says otherwise
ranks: {captain: 1}       # how many of a team have each; the first gets a star on the map
# skills: [nerve]         # what a team file may give its models, and a roll-off may add
# points: 100             # each team's budget

# Rules for every scenario of this game, written as in a scenario file.
# rules:
#   - {id: enough-terrain, pieces: {kind: terrain}, table_share: {at_least: 15%}}
