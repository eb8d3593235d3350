id: corporate-affairs
name: Corporate Affairs
game: combat-zone
source: Combat Zone scenarios
summary: Both teams race to hack four terminals, each worth more than the last.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters, called: the defender's corner}
places:
  home: [{whole: {short_edge_of: quarter}}, {long_edge_of: quarter}]
groups:
  office: {called: office, among: {kind: building}, nearest_centre: 1}
setup:
  - kind: building
    group: office
    say: &office "The office (here {office}) stands at the centre: a small building, or on a small board a container."
  - &terminals
    kind: terminal
    count: 4
    say: Put a terminal on the ground against each of its four outer corners.
  - &quarter
    choose: quarter
    say: The defender picks a table corner, and gets its short edge and the near half of its long edge.
  - &defender
    team: defender
    say: The defender deploys within {red} of {home}.
  - &attacker
    team: attacker
    say: The attacker deploys fully within RED of {opposite home}.
rules:
  - id: office
    pieces: {group: office}
    count: {exactly: 1}
    advice: Put a small building at the centre. A container will do only on a board smaller than 44x30.
  - id: office-at-centre
    pieces: {group: office}
    centred: {distance: centre, of: centre}
  - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
  - {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
  - {id: terminals-at-corners, pieces: {kind: terminal}, at_corners_of: {group: office}}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: red, of: home}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {opposite: home}}
small_board:
  under: [44, 30]
  groups:
    office: {called: office, among: {kind: [building, container]}, nearest_centre: 1}
  setup:
    - {kind: container, group: office, say: *office}
    - *terminals
    - *quarter
    - *defender
    - *attacker
roll_off: {die: red, add: tech, reroll: true, order: [defender, attacker]}
briefing:
  rules: "Hack Info (a Difficult action, for any model touching a terminal): the terminal leaves the table and is that team's for good."
  win:
    - Hacked terminals score 5, 10, 15, then 20 EB. The fourth ends the game.
    - Add the EB of rivals taken out. The higher score wins.
  scoring: Count each model's own cost, leaving out Gear, programs and one-off veteran costs. A tie goes to the lower Street Cred, and then to the defender.
  consequences: One of the winner's characters may be promoted.
  rulings: Unless the booklet's action card shows otherwise, Hack Info rolls Tech.

result:
  tally: [EB for terminals hacked, EB of rivals taken out, Total score, Street Cred]
  won_by: [Higher score, "Lower Street Cred, on a tie", "Defender, on a tie in both"]
  draw: false
