id: corporate-affairs
name: Corporate Affairs
game: combat-zone
source: Combat Zone scenarios
summary: Both teams race to hack four terminals, each worth more than the last.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters, called: the quarter where the defender's two edges meet}
places:
  home: [{whole: {short_edge_of: quarter}}, {long_edge_of: quarter}]
groups:
  office: {called: office, among: {kind: building}, nearest_centre: 1}
setup:
  - {kind: building, group: office}
  - {kind: terminal, count: 4}
  - {team: defender}
  - {team: attacker}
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
    - {kind: container, group: office}
    - {kind: terminal, count: 4}
    - {team: defender}
    - {team: attacker}
