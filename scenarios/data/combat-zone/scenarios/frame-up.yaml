id: frame-up
name: Frame Up
game: combat-zone
source: Combat Zone scenarios
summary: Two attackers in the middle try to call the police down on a rival gang.
roles: [attacker, defender]
control: attacker
setup:
  - team: attacker
    count: 2
    say: The attacker deploys two models within {red} of the centre.
  - {team: attacker, reserve: true}
  - team: defender
    say: The defender deploys everyone, anywhere that is {yellow} or more from both attackers.
  - kind: objective
    values: 2
    by: attacker
    carried_by: {side: attacker, deployed: true, not: {tags: gonk}}
    say: The attacker gives the transponder, objective marker 2, to a character on the table.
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
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  reserves: The other attackers start in reserve. On each Inspire the attacker may bring on one character, or all the Gonks, at any edge and {yellow} or more from every rival. With no such spot, they wait.
  rules:
    - "Send Signal (a Difficult action, for whoever holds the transponder): move its value up or down by 1, never below 2."
    - An active holder may hand it to a friend within REACH, with no action or roll.
    - When the holder is taken out, it is left touching their base. Anyone who moves over it picks it up.
    - A defender who holds it may leave by any edge.
  win:
    - The attacker wins by raising the transponder from 2 to 6.
    - The defender wins by carrying it off any edge.
    - Either wins by clearing the table of rivals.
  consequences: One of the winner's characters may be promoted.
  rulings: Unless the booklet's action card shows otherwise, Send Signal rolls Tech.

result:
  tally: Models lost
  won_by: [Attacker raised the transponder to 6, Defender carried it off, Cleared the table of rivals]
  draw: false
