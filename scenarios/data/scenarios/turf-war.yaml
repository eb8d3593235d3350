id: turf-war
name: Turf War
game: combat-zone
source: Combat Zone scenarios
summary: A straight fight from opposite corners, won on the EB taken out.
roles: [attacker, defender]
control: defender
choices:
  quarter: {by: defender, among: quarters}
setup:
  - {team: defender}
  - {team: attacker}
rules:
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {edges_of: quarter}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}
