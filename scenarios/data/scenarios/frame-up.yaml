id: frame-up
name: Frame Up
game: combat-zone
source: Combat Zone scenarios
summary: Two attackers in the middle try to call the police down on a rival gang.
roles: [attacker, defender]
control: attacker
setup:
  - {team: attacker, count: 2}
  - {team: attacker, reserve: true}
  - {team: defender}
  - {kind: objective, values: 2, carried_by: {side: attacker, deployed: true, not: {tags: gonk}}}
drop: tokens-in-play
rules:
  - id: two-attackers-deploy
    pieces: {kind: model, side: attacker, deployed: true}
    count: {exactly: 2}
    advice: The rest of that team starts in reserve.
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    within: {distance: red, of: centre}
  - id: defenders-keep-away
    pieces: {kind: model, side: defender}
    at_least: {distance: yellow, from: rivals}
  - {id: no-reserves, pieces: {kind: model, side: defender}, starts: on-table}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 1}}
  - {id: transponder-value, pieces: {kind: objective}, values: 2}
  - id: transponder-carried
    pieces: {kind: objective}
    carried_by: {kind: model, side: attacker, deployed: true, not: {tags: gonk}}
