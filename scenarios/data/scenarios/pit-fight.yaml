id: pit-fight
name: Pit Fight
game: combat-zone
source: Combat Zone scenarios
summary: The Maelstrom finale, in which the Leaders duel before the gangs pile in.
roles: [attacker, defender]
control: attacker
setup:
  - {team: defender, only: {tags: leader}}
  - {team: attacker, only: {tags: leader}}
  - {team: defender}
  - {team: attacker}
notes:
  - The Leaders duel before the others deploy. If they move, measure the others again.
  - The defender has 10 EB more to spend.
rules:
  - id: both-leaders
    pieces: {kind: model, tags: leader}
    count: {exactly: 1, per: side}
    advice: "Mark one model with tags: [leader], or write stage: after-duel if the duel is over."
  - id: leaders-in-the-pit
    pieces: {kind: model, tags: leader}
    within: {distance: red, of: centre}
  - id: rivals-apart
    pieces: {kind: model, not: {tags: leader}}
    at_least: {distance: yellow, from: rivals}
  - id: pit-left-open
    severity: generate-only
    pieces: {kind: terrain}
    at_least: {distance: red, from: centre}
stages:
  before-duel: {}
  after-duel:
    drop: leaders-in-the-pit
    rules:
      - {id: both-leaders, pieces: {kind: model, tags: leader}, count: {at_most: 1, per: side}}
