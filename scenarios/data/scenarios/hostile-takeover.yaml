id: hostile-takeover
name: Hostile Takeover
game: combat-zone
source: Combat Zone scenarios
summary: The Tyger Claws' finale, a raid on the terminal on a rival's roof.
roles: [attacker, defender]
control: attacker
groups:
  office: {called: office, among: {kind: building}, nearest_centre: 1}
setup:
  - {kind: building, group: office}
  - {kind: terminal, on_top_of: {group: office}}
  - {team: defender, count: 1, on_top_of: {group: office}}
  - {team: defender}
  - {team: attacker}
notes: The defender has 10 EB more to spend.
rules:
  - id: office
    pieces: {group: office}
    count: {exactly: 1}
    advice: Put a small building at the centre.
  - id: office-at-centre
    pieces: {group: office}
    centred: {distance: centre, of: centre}
  - {id: terminals, pieces: {kind: terminal}, count: {exactly: 1}}
  - {id: terminal-on-roof, pieces: {kind: terminal}, on_top_of: {group: office}}
  - id: terminal-at-middle
    pieces: {kind: terminal}
    centred: {distance: centre, of: {group: office}}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: green, of: {group: office}}
  - id: at-most-half-in-office
    pieces: {kind: model, side: defender, on_or_in: {group: office}}
    count: {at_most: half-up, of: {kind: model, side: defender}}
    advice: Bring the others out to the ground.
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    touching: edges
