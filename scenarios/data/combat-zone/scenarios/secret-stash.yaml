id: secret-stash
name: Secret Stash
game: combat-zone
source: Combat Zone scenarios
summary: Each player knows half of where the stash lies among the ruins.
board: [44, 30]
roles: [attacker, defender]
control: attacker
choices:
  defender-half: {by: defender, called: the defender's half, secret: true, among: long-halves}
  attacker-half: {by: attacker, called: the attacker's half, secret: true, among: short-halves}
  stash: {called: the stash, secret: true, overlap_of: [defender-half, attacker-half]}
no_more: corner
setup:
  - kind: corner
    count: 8
    by: [defender, attacker]
    say: &corners Defender first, take turns to place {count corner} ruined corners, {red} or more apart.
  - kind: objective
    count: 8
    values: &markers [2, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    say: &tucking Put an objective, face up, in the angle of each corner.
  - &two-more
    kind: objective
    count: 2
    values: *markers
    by: [defender, attacker]
    say: The defender and then the attacker add one more objective anywhere.
  - &long-half
    choose: defender-half
    say: In secret, the defender notes a long half of the table, and the objectives in it.
  - &short-half
    choose: attacker-half
    say: In secret, the attacker notes a short half, and the objectives in it.
  - &stash
    choose: stash
    say: The stash is the quarter that the two halves share.
  - &defender
    team: defender
    reserve: if-no-room
    say: Defender first, take turns to deploy one model, anywhere {yellow} or more from every rival.
  - &attacker {team: attacker, reserve: if-no-room, alternate: true}
rules:
  - {id: corners, pieces: {kind: corner, deployed: true}, count: {exactly: 8}}
  - id: corners-apart
    pieces: {kind: corner}
    at_least: {distance: red, from: {kind: corner}}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 10}}
  - id: objective-in-each-corner
    pieces: {kind: objective}
    tucked_in: {each: {kind: corner}, distance: tuck}
  - id: both-leaders
    pieces: {kind: model, tags: leader}
    count: {exactly: 1, per: side}
    advice: "Give one model the tag leader."
  - id: rivals-apart
    pieces: {kind: model}
    at_least: {distance: yellow, from: rivals}
  - {id: no-reserves, severity: warning, pieces: {kind: model}, starts: on-table-if-room}
  # Whichever quarter holds the stash, it has a marker, and no marker's quarter is in doubt.
  - id: corner-in-each-quarter
    severity: generate-only
    pieces: {kind: corner}
    spread: {over: quarters, by: fully}
  - id: markers-off-midlines
    severity: generate-only
    pieces: {kind: [objective, corner]}
    at_least: {distance: tuck, from: midlines}
small_board:
  under: [44, 30]
  for_eb_under: 200
  setup:
    - {kind: corner, count: 4, by: [defender, attacker], say: *corners}
    - {kind: objective, count: 4, values: *markers, say: *tucking}
    - *two-more
    - *long-half
    - *short-half
    - *stash
    - *defender
    - *attacker
  rules:
    - {id: corners, pieces: {kind: corner, deployed: true}, count: {exactly: 4}}
    - {id: objectives, pieces: {kind: objective}, count: {exactly: 6}}
roll_off: {die: red, add: street-cred, reroll: true}
briefing:
  before: Meant for 200 EB or more. A small board takes 4 corners and 6 objectives in place of 8 and 10.
  reserves: A model starts in reserve only if no legal spot is left for it.
  rules:
    - "Collect Info (an action against a rival within REACH): on a success, read which half your opponent noted. On a failure, they move your model {green}."
    - "Picking up (an Easy action): a model touching an objective takes it onto its card."
    - When a carrier is taken out, what it held is left touching its base.
  win:
    - Play stops when a Leader is taken out. Both players then show their halves.
    - Whoever holds more of the objectives that began in the shared quarter wins.
  scoring: A tie goes to the lower Street Cred, and then to the defender.
  consequences: One of the winner's characters may be promoted.
  rulings:
    - The booklet names nine marker values for ten markers; the second 2 is assumed.
    - An objective belongs to the quarter that holds its centre.
    - The scenario names no way in for reserves, so they follow the core rules.
    - Unless the booklet's action card shows otherwise, Collect Info rolls Influence.

result:
  tally: [Objectives held from the shared quarter, Street Cred]
  won_by: [More objectives, "Lower Street Cred, on a tie", "Defender, on a tie in both"]
  draw: false
