id: the-strongroom
name: The Strongroom
game: generic
source: Our own missions
summary: A prize lies in a room at the centre, and nobody may start in the band across the middle.
roles: [attacker, defender]
control: attacker
measures:
  band: 9
choices:
  edge: {by: defender, among: edges}
groups:
  room: {called: strongroom, among: {kind: building}, nearest_centre: 1}
setup:
  - kind: building
    group: room
    say: Stand a building (here {room}) at the centre. It is the strongroom.
  - choose: edge
    say: The defender picks an edge.
  - team: defender
    say: The defender deploys in {half_at edge}, {band} or more from the midline.
  - team: attacker
    say: The attacker deploys in the other half, also {band} or more from the midline.
rules:
  - {id: room, pieces: {group: room}, count: {exactly: 1}, advice: Put a building at the centre.}
  - {id: room-at-centre, pieces: {group: room}, centred: {distance: centre, of: centre}}
  - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_in: {half_at: edge}}
  - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_in: {half_at: {opposite: edge}}}
  - {id: nobody-in-the-band, pieces: {kind: model}, outside: {around: {midline: edge}, distance: band}}
roll_off: {die: d6, may_swap: true}
notes: This mission is Battlespace's own, for any skirmish game. Nobody has play-tested it.
briefing:
  rules: The strongroom has a door in the middle of each wall. A model that touches a door may spend an action to open it.
  win:
    - After five rounds, whoever has more models inside the strongroom wins.
    - In a tie, whoever first opened a door wins.

result:
  tally: Models inside the strongroom
  won_by: [More models inside, "Opened a door first, on a tie"]
