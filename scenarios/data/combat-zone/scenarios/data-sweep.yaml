id: data-sweep
name: Data Sweep
game: combat-zone
source: Combat Zone scenarios
summary: Six scraps of data lie about; the first team to hold four wins.
roles: [attacker, defender]
control: attacker
choices:
  half: {by: attacker, among: quarters, called: the attacker's corner}
groups:
  stack: {called: central objective, among: {kind: objective}, nearest_centre: 2}
setup:
  - choose: half
    say: The attacker picks half of a long edge.
  - team: attacker
    say: The attacker deploys fully within {red} of {long_edge_of half}.
  - team: defender
    say: The defender deploys fully within RED of {long_edge_of opposite half}.
  - {kind: objective, group: stack}
  - kind: objective
    group: stack
    on_top_of: {group: stack}
    say: Stack two objectives at the centre.
  - kind: objective
    count: 4
    by: [attacker, defender]
    where:
      attacker: [{half_at: {long_edge_of: half}}, {half_at: {short_edge_of: half}}]
      defender: [{half_at: {long_edge_of: {opposite: half}}}, {half_at: {short_edge_of: {opposite: half}}}]
    say: Attacker first, take turns to add two more objectives each, in your own half and {yellow} or more from every model and objective.
rules:
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {long_edge_of: half}}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {long_edge_of: {opposite: half}}}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 6}}
  - id: stack-at-centre
    pieces: {group: stack}
    centred: {distance: centre, of: centre}
  - {id: stacked, pieces: {group: stack}, stacked: true}
  - id: objectives-clear-of-models
    pieces: {kind: objective, not: {group: stack}}
    at_least: {distance: yellow, from: {kind: model}}
  - id: objectives-apart
    pieces: {kind: objective, not: {group: stack}}
    at_least: {distance: yellow, from: {kind: objective}}
  - id: two-in-each-half
    pieces: {kind: objective, not: {group: stack}}
    any_of:
      - spread: {over: long-halves, each: 2}
      - spread: {over: short-halves, each: 2}
  - id: two-in-each-long-half
    severity: warning
    pieces: {kind: objective, not: {group: stack}}
    spread: {over: long-halves, each: 2, by: fully}
    ruling: a player's half is the one along their long edge.
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  rules:
    - "Claim Data (an action): the model takes an objective within REACH onto its card. It may hold several."
    - An active model may hand an objective to a friend within REACH, with no action or roll.
    - When a carrier is taken out, what it held is left touching its base.
  win: Take Control while holding 4 objectives, or take out every rival.
  consequences: One of the winner's characters may be promoted.
  rulings: Unless the booklet's action card shows otherwise, Claim Data rolls Tech.

result:
  tally: Objectives held
  won_by: [Took Control with 4 objectives, Took out every rival]
  draw: false
