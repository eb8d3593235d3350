# Treasure inside a building, and more that the players place in turn.
id: the-sealed-tomb
name: The Sealed Tomb
game: frozen-city.yaml
roles: [green, purple]
choices:
  edge: {by: green, among: edges}
places:
  cursed-ground: {around: {group: tomb}, distance: 3}
groups:
  tomb: {called: tomb, among: {kind: tomb}, nearest_centre: 1}
  relic: {called: relic, among: {kind: treasure}, nearest_centre: 1}
shown: {group: tomb}
setup:
  - {kind: tomb, group: tomb}
  - {kind: treasure, group: relic, inside: {group: tomb}}
  - {kind: treasure, count: 4, by: [green, purple]}
rules:
  - {id: tomb, pieces: {group: tomb}, centred: {distance: 0, of: centre}}
  - {id: relic, pieces: {group: relic}, inside: {group: tomb}}
  - {id: treasures, pieces: {kind: treasure}, count: {exactly: 5}}
  - {id: apart, pieces: {kind: treasure}, at_least: {distance: 6, from: {kind: treasure}}}
  - {id: inland, pieces: {kind: treasure}, at_least: {distance: 9, from: [edge, {opposite: edge}]}}
  - {id: two-a-half, pieces: {kind: treasure, not: {group: relic}, in: {half_at: edge}}, count: {exactly: 2}}
  - {id: green-deploys, pieces: {side: green}, fully_within: {distance: 6, of: edge}}
  - {id: purple-deploys, pieces: {side: purple}, fully_within: {distance: 6, of: {opposite: edge}}}
briefing:
  rules: A model that ends its move in {cursed-ground} takes a point of damage.
  win: Whoever carries off more treasure wins. The relic counts double.
