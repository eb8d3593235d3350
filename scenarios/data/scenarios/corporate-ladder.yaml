id: corporate-ladder
name: Corporate Ladder
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must cut down the defending Leader at close quarters.
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters}
setup:
  - {team: defender}
  - {team: attacker}
rules:
  - id: defender-has-leader
    pieces: {kind: model, side: defender, tags: leader}
    count: {exactly: 1}
    advice: "Mark one model with tags: [leader]."
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_in: quarter
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}
