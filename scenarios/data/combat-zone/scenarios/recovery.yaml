id: recovery
name: Recovery
game: combat-zone
source: Combat Zone scenarios
summary: Five objectives lie round the cargo; the team that picks up more of them wins.
roles: [attacker, defender]
control: attacker
choices:
  edge: {by: attacker, among: edges}
groups:
  cargo: {called: cargo, among: {kind: terrain, not: {kind: water}}, nearest_centre: 1}
setup:
  - kind: container
    group: cargo
    say: The cargo, a container or a vehicle, goes at the centre (here {cargo}).
  - kind: objective
    count: 5
    by: [attacker, defender]
    say: Attacker first, take turns to place five objectives, each within {green} of the centre and {red} or more from the others.
  - choose: edge
    say: The attacker picks an edge.
  - team: attacker
    say: The attacker deploys fully within {red} of {edge}, {yellow} or more from every objective.
  - team: defender
    say: The defender deploys fully within RED of {opposite edge}, YELLOW or more from every objective.
rules:
  - id: cargo
    pieces: {group: cargo}
    count: {exactly: 1}
    advice: Put a container or other terrain at the centre.
  - id: cargo-at-centre
    pieces: {group: cargo}
    centred: {distance: centre, of: centre}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 5}}
  - id: objectives-near-centre
    pieces: {kind: objective}
    within: {distance: green, of: centre}
  - id: objectives-apart
    pieces: {kind: objective}
    at_least: {distance: red, from: {kind: objective}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {opposite: edge}}
  - id: models-clear-of-objectives
    pieces: {kind: model}
    at_least: {distance: yellow, from: {kind: objective}}
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  rules:
    - "Picking up (an Easy action, no roll): a model touching an objective takes it onto its card, then draws a Loot card and equips it. It may hold several."
    - Whoever takes out a carrier puts its objectives down touching its base. The next to pick one up draws fresh Loot.
  win:
    - Play stops when all 5 objectives are held, or a team is wiped out.
    - Whoever holds more wins.
  consequences:
    - One of the winner's characters may be promoted.
    - Models of both teams may keep their Loot for their next game.
  rulings: If both hold as many objectives, the game is a draw.

result:
  tally: Objectives held
  won_by: More objectives
