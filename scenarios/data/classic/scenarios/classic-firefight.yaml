id: classic-firefight
name: Classic Firefight
game: classic
source: our own scenario
summary: "Our own scenario, not the publisher's: two forces meet across a town and fight for its centre."
board: [120, 90]
roles: [attacker, defender]
points: 200           # of each force that is built
points_a_figure: 20   # the budget, where --models is given without --points
doors:                # the action points that smash each, and how often generate picks it
  normal: {smash: 3, weight: 3}
  strong: {smash: 6, weight: 2}
  impregnable: {weight: 1}
measures:
  hold: 15
choices:
  edge: {by: defender, among: long-edges}
groups:               # these name each door on the map
  normal-door: {called: normal door, among: {tags: normal-door}}
  strong-door: {called: strong door, among: {tags: strong-door}}
  impregnable-door: {called: impregnable door, among: {tags: impregnable-door}}
setup:
  - say: Build the table, and tell both players the rating of every door.
  - choose: edge
    say: The defender picks a long edge.
  - {team: defender, only: {tags: leader}}
  - team: defender
    say: The defender deploys fully within {deployment} of {edge}, Leaders first, with each group in coherency.
  - {team: attacker, only: {tags: leader}}
  - team: attacker
    say: The attacker does the same along {opposite edge}. No figure may start with a rival in sight and in its short range.
  - say: Roll initiative for each group, and play by the usual rules.
rules:
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: deployment, of: edge}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: deployment, of: {opposite: edge}}
  - id: groups-coherent
    pieces: {kind: model, deployed: true}
    coherent: {leader: leader, sub_leader: sub-leader, extended: cyber-ears}
  - id: sub-leaders-coherent
    severity: warning
    pieces: {kind: model}
    coherent: {leader: leader, sub_leader: sub-leader, extended: cyber-ears, of: sub-leaders}
    ruling: a Sub-Leader stays near the Leader too, though the game's tables do not say so.
  - id: no-short-range-shots
    pieces: {kind: model, deployed: true}
    no_short_shots: true
    ruling: sight runs between the centres of bases, and any solid terrain blocks it.
  - id: defender-groups-apart
    severity: generate-only
    pieces: {side: defender, tags: leader}
    at_least: {distance: group-spacing, from: {side: defender, tags: leader}}
  - id: attacker-groups-apart
    severity: generate-only
    pieces: {side: attacker, tags: leader}
    at_least: {distance: group-spacing, from: {side: attacker, tags: leader}}
briefing:
  rules:
    - A move takes 1 action point on easy ground and 2 on difficult ground. Crossing an obstacle takes 3, and opening or closing a door 1.
    - Every figure of a group that is out of coherency has 1 action point less.
  win:
    - The attacker wins once the defender has lost {over-half of defender models}.
    - The defender wins once the attacker has lost {over-half of attacker models}.
    - Otherwise, after six turns the side with more figures within {hold} of the centre wins.
  rulings:
    - The game's tables hold no scenario. The table's size, the zones and the ways to win are our own.
    - A Gang Leader holds a group together as a Leader does. Each building has one door, in the middle of the wall with the arrow.
    - Unless a roster says otherwise, the Light Laser reaches whatever it sees, at long range, and enforcers, replicants and creatures move as humans do.
