id: heist
name: Heist
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must unlock two of the four terminals on a guarded vault.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters, called: the defender's corner}
places:
  home: [{whole: {short_edge_of: quarter}}, {long_edge_of: quarter}]
groups:
  vault: {called: vault, among: {kind: building}, nearest_centre: 1}
setup:
  - kind: building
    group: vault
    say: &vault "The vault (here {vault}) stands at the centre."
  - &terminals
    kind: terminal
    count: 4
    say: Put a terminal on the ground against each of its four outer corners.
  - &quarter
    choose: quarter
    say: The defender picks a table corner, and gets its short edge and the near half of its long edge.
  - &defender
    team: defender
    say: The defender deploys {half-down of defender models} within {yellow} of the vault, and the others within {red} of {home}.
  - &attacker
    team: attacker
    say: The attacker deploys fully within RED of {opposite home}.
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
  for_eb_under: 200
  groups:
    vault: {called: vault, among: {kind: [building, container]}, nearest_centre: 1}
  setup:
    - {kind: container, group: vault, say: *vault}
    - *terminals
    - *quarter
    - *defender
    - *attacker
roll_off: {die: red, add: street-cred, reroll: true, order: [defender, attacker]}
briefing:
  before: Meant for 200 EB or more. For less, on a small board, a container stands in for the building.
  rules: "Send Signal (a Difficult action, for an attacker at a terminal): add 1 to the Obstacle die for each remaining terminal that a defender touches. Success unlocks this terminal, which is removed. Failure costs the model a wound."
  win:
    - The attacker wins by unlocking 2 of the 4 terminals.
    - The defender wins once the attacker has lost {half-up of attacker models}.
  consequences: One of the winner's characters may be promoted.
  rulings: Unless the booklet's action card shows otherwise, Send Signal rolls Tech, within REACH of the terminal.

result:
  tally: Models lost
  won_by: [Attacker unlocked 2 terminals, Attacker lost half the team]
  draw: false
