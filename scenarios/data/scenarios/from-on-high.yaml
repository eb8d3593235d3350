id: from-on-high
name: From on High
game: combat-zone
source: Outgunned & Overboard
summary: Containers fall from the sky, and both teams scramble for what is in them.
roles: [attacker, defender]
control: attacker
choices:
  edge: {by: attacker, among: long-edges}
no_more: container
face_down:
  - {pieces: {kind: objective}}
setup:
  - {kind: container, count: 5, reserve: true}
  - {kind: objective, count: 10, reserve: true, values: [2, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
  - {team: attacker}
  - {team: defender}
notes:
  - Either player may hold models in reserve.
  - The booklet names nine marker values for ten markers; the second 2 is assumed.
drop: [no-reserves, tokens-in-play]
rules:
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    within: {distance: yellow, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: yellow, of: {opposite: edge}}
  - {id: containers, pieces: {kind: container}, count: {at_most: 5}}
  - {id: containers-off-table, pieces: {kind: container}, starts: in-reserve}
  - {id: objectives, pieces: {kind: objective}, count: {at_most: 10}}
  - {id: markers-off-table, pieces: {kind: objective}, starts: in-reserve}
