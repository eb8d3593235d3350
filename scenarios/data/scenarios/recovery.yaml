id: recovery
name: Recovery
game: combat-zone
source: Combat Zone scenarios
summary: Five crates lie round a wreck; the team that picks up more of them wins.
roles: [attacker, defender]
control: attacker
choices:
  edge: {by: attacker, among: edges}
groups:
  cargo: {called: cargo, among: {kind: terrain, not: {kind: water}}, nearest_centre: 1}
setup:
  - {kind: container, group: cargo}
  - {kind: objective, count: 5}
  - {team: attacker}
  - {team: defender}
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
