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
  - kind: terminal
    on_top_of: {group: office}
    say: The office (here {office}), a small building, stands at the centre, with a terminal in the middle of its roof.
  - {team: defender, count: 1, on_top_of: {group: office}}
  - team: defender
    say: The defender deploys everyone on, in or within {green} of the office. At most {half-up of defender models} may be on it or inside.
  - team: attacker
    say: The attacker deploys with every base touching a table edge.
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
finale: {faction: Tyger Claws, role: attacker, street_cred: 10}
extra_eb: {defender: 10}
briefing:
  before: "A campaign finale for a Tyger Claws team with Street Cred of 10 or more, at any EB. There is no roll-off: that team attacks."
  rules: "Hack Info (a Difficult action, for an attacker within REACH of the terminal): add 1 to the Obstacle die for every defender on or inside the building. Success slices the terminal. Failure costs the model a wound."
  win:
    - The attacker wins by slicing the terminal with Hack Info.
    - The defender wins once the attacker has lost {half-up of attacker models}.
  consequences:
    - A win for the attacker ends the campaign in victory for the Tyger Claws team.
    - A winning defender may promote as many as two characters.
  rulings: Unless the booklet's action card shows otherwise, Hack Info rolls Tech.

result:
  tally: Models lost
  won_by: [Attacker sliced the terminal, Attacker lost half the team]
  draw: false
