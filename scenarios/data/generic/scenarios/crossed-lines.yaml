id: crossed-lines
name: Crossed Lines
game: generic
source: Our own missions
summary: From opposite corners, both sides race for three fixed objectives on the diagonal between them.
roles: [attacker, defender]
control: attacker
places:
  defender-zone: {outline: [[0, 0], [50%, 0], [0, 50%]]}
  attacker-zone: {opposite: defender-zone}
  marks: [{point: [25%, 75%]}, {point: [50%, 50%]}, {point: [75%, 25%]}]
setup:
  - kind: objective
    count: 3
    say: Put an objective on each of the three marks.
  - team: defender
  - team: attacker
    alternate: true
    say: Defender first, take turns to deploy one model, with more than half of its base in your own zone.
rules:
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 3}}
  - {id: objectives-on-marks, pieces: {kind: objective}, centred: {distance: centre, of: marks}}
  - {id: one-on-each-mark, pieces: {kind: objective}, at_least: {distance: 1, from: {kind: objective}}}
  - {id: defender-deploys, pieces: {kind: model, side: defender}, mostly_in: defender-zone}
  - {id: attacker-deploys, pieces: {kind: model, side: attacker}, mostly_in: attacker-zone}
roll_off: {die: d6, may_swap: true}
notes: This mission is Battlespace's own, for any skirmish game. Nobody has play-tested it.
briefing:
  rules: A side holds an objective if one of its models touches it and none of the other side's does.
  win:
    - After five rounds, score 2 if you hold the centre objective, and 1 for each other.
    - The higher score wins.

result:
  tally: Score
  won_by: Higher score
