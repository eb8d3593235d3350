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
  - choose: edge
    say: The attacker picks a long edge.
  - team: attacker
    say: The attacker deploys within {yellow} of {edge}.
  - team: defender
    say: The defender deploys within YELLOW of {opposite edge}.
  - {kind: container, count: 5, reserve: true}
  - kind: objective
    count: 10
    reserve: true
    values: [2, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    say: Shuffle the ten objective markers into a face-down pile off the table. Keep five containers beside it.
notes:
  - Either player may hold models in reserve.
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
roll_off: {die: green, add: reflexes, of: leader}
briefing:
  reserves: Both players may hold back any models.
  rules:
    - Roll a RED die each time you Inspire. On a Crit you drop a container; on a Fumble your rival does.
    - "The drop: mark any point of impact. Each model within {red} of it rolls Reflexes against the Obstacle die. Fail, and it is taken out. Pass, and it has a free move of up to {yellow}, to end RED or more from the point."
    - Whoever dropped the container then covers the point with it, clear of all models, any way up that it will stand.
    - Loot Goods on a container gives the usual Loot card and also a marker from the pile, which nobody looks at.
    - When your rival drops a container, you may pay 2 Luck to blow it up. Roll one Obstacle die as an attack, which each model within YELLOW of it resists with Reflexes.
  win:
    - Play stops when the fifth container lands or all 10 markers are looted.
    - Most points wins. The defender wins a tie.
    - Loot cards score 1, markers 6 to 9 score 2, and marker 10 scores 3.
  scoring: Turn the markers up at the end. Those from 2 to 5 score nothing.
  rulings:
    - The booklet names nine marker values for ten markers; the second 2 is assumed.
    - The scenario names no way in for reserves, so they follow the core rules.

result:
  tally: [Points for Loot cards, Points for markers, Total points]
  won_by: [Most points, "Defender, on a tie"]
  draw: false
