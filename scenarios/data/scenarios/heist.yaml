id: heist
name: Heist
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must unlock two of the four terminals on a guarded vault.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters, called: the quarter where the defender's two edges meet}
places:
  home: [{whole: {short_edge_of: quarter}}, {long_edge_of: quarter}]
groups:
  vault: {called: vault, among: {kind: building}, nearest_centre: 1}
setup:
  - {kind: building, group: vault}
  - {kind: terminal, count: 4}
  - {team: defender}
  - {team: attacker}
rules:
  - id: vault
    pieces: {group: vault}
    count: {exactly: 1}
    advice: Put a small building at the centre. A container will do only on a board smaller than 44x30.
  - id: vault-at-centre
    pieces: {group: vault}
    centred: {distance: centre, of: centre}
  - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
  - {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
  - {id: terminals-at-corners, pieces: {kind: terminal}, at_corners_of: {group: vault}}
  - id: half-guard-the-vault
    pieces: {kind: model, side: defender}
    split:
      - {share: half-down, within: {distance: yellow, of: {group: vault}}}
      - {share: rest, within: {distance: red, of: home}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {opposite: home}}
small_board:
  under: [44, 30]
  groups:
    vault: {called: vault, among: {kind: [building, container]}, nearest_centre: 1}
  setup:
    - {kind: container, group: vault}
    - {kind: terminal, count: 4}
    - {team: defender}
    - {team: attacker}
