id: tick-tick-boom
name: Tick, Tick, Boom
game: combat-zone
source: Outgunned & Overboard
summary: A firefight among fifteen burning containers, four of which are about to blow.
roles: [arsonist, defender]
control: arsonist
choices:
  edge: {by: arsonist, among: short-edges}
no_more: container
kit: harbour
plans: rows
face_down:
  - {pieces: {kind: objective}}
setup:
  - {kind: container, count: 15}
  - {kind: objective, count: 4, values: &markers [3, 5, 7, 9], on_top_of: {kind: container}}
  - {team: arsonist}
  - {team: defender}
notes:
  - The defender may hold models in reserve.
  - 'Our ruling: the booklet''s "Attacker", who has Control first, is the arsonist.'
rules:
  - {id: containers, pieces: {kind: container, deployed: true}, count: {exactly: 15}}
  - {id: containers-linked, pieces: {kind: container}, linked: {distance: red}}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 4}}
  - {id: marker-values, pieces: {kind: objective}, values: *markers}
  - {id: markers-on-containers, pieces: {kind: objective}, on_top_of: {kind: container}}
  - {id: one-marker-a-container, pieces: {kind: objective}, one_on_each: true}
  - id: arsonist-deploys
    pieces: {kind: model, side: arsonist}
    within: {distance: yellow, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: yellow, of: {opposite: edge}}
  - {id: no-reserves, pieces: {kind: model, side: arsonist}, starts: on-table}
