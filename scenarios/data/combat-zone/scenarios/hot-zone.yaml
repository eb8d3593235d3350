id: hot-zone
name: Hot Zone
game: combat-zone
source: Combat Zone scenarios
summary: The defender holds a ruin until the ride arrives, with attackers coming from every edge.
roles: [attacker, defender]
control: attacker
groups:
  perimeter: {called: perimeter corner, among: {kind: corner}, tag: perimeter}
setup:
  - kind: corner
    count: 2
    group: perimeter
    by: defender
    say: The defender sets two ruined corners to mark out a rectangle, both fully within {green} of the centre.
  - team: defender
    say: The defender deploys fully inside the rectangle that the two corners mark out.
  - {team: attacker, reserve: true}
  - kind: objective
    count: 4
    side: attacker
    reserve: true
    say: The attacker deploys nobody, and keeps four objective tokens as a clock.
drop: tokens-in-play
rules:
  - id: perimeter
    pieces: {group: perimeter}
    count: {exactly: 2}
    advice: "Where the table has more corners, give the two the tag perimeter."
  - id: perimeter-near-centre
    pieces: {group: perimeter}
    fully_within: {distance: green, of: centre}
  - {id: perimeter-is-rectangle, pieces: {group: perimeter}, form_rectangle: true}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_in: {rectangle_of: {group: perimeter}}
  - {id: teams, pieces: {kind: model, side: defender}, count: {at_least: 1}}
  - id: attackers-listed
    severity: warning
    pieces: {kind: model, side: attacker}
    count: {at_least: 1}
    advice: "List them, each in reserve."
  - {id: no-reserves, pieces: {kind: model, side: defender}, starts: on-table}
  - {id: attackers-in-reserve, pieces: {kind: model, side: attacker}, starts: in-reserve}
  - {id: objectives, severity: warning, pieces: {kind: objective}, count: {at_most: 4}}
  - {id: clock-off-table, pieces: {kind: objective}, starts: in-reserve}
  - id: rectangle-left-open
    severity: generate-only
    pieces: {kind: [building, container, corner], not: {group: perimeter}}
    at_least: {distance: lane, from: {rectangle_of: {group: perimeter}}}
  - id: no-wall-in-rectangle
    severity: generate-only
    pieces: {kind: barrier, not: {look: scatter}}
    at_least: {distance: lane, from: {rectangle_of: {group: perimeter}}}
  - id: no-fence-in-rectangle
    severity: generate-only
    pieces: {kind: obstacle, look: [fence, hedge]}
    at_least: {distance: lane, from: {rectangle_of: {group: perimeter}}}
roll_off: {die: red, add: street-cred, reroll: true, order: [defender, attacker]}
briefing:
  reserves: All attackers start in reserve. Each comes on at any edge when it first activates.
  rules: "The clock: every Inspire by the attacker uses up one of the four tokens."
  win:
    - Play stops at the attacker's fourth Inspire, or when a team is wiped out.
    - The attacker wins if the defender has lost {over-half of defender eb}. Otherwise the defender wins.
  scoring: Count each model's own cost, leaving out Gear, programs and one-off veteran costs.
  consequences: One of the winner's characters may be promoted.

result:
  tally: EB lost
  won_by: [Defender lost over half their EB, Defender held out]
  draw: false
