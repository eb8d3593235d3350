id: whats-in-the-box
name: What's in the Box?
game: combat-zone
source: Outgunned & Overboard
summary: The headhunter must find one marker among five containers, and escape with it.
roles: [headhunter, defender]
control: headhunter
choices:
  edge: {by: headhunter, among: short-edges}
  head: {by: headhunter, called: the Head, among_values: &markers [2, 4, 6, 8, 10]}
groups:
  middle: {called: middle container, among: {kind: container}, nearest_centre: 1}
no_more: container
face_down:
  - {pieces: {kind: objective}, known_to: defender}
setup:
  - {kind: container, group: middle}
  - {kind: container, count: 4}
  - {kind: objective, count: 5, values: *markers, on_top_of: {kind: container}}
  - {team: defender}
  - {team: headhunter}
rules:
  - {id: containers, pieces: {kind: container, deployed: true}, count: {exactly: 5}}
  - id: container-at-centre
    pieces: {group: middle}
    centred: {distance: centre, of: centre}
  - id: container-in-each-quarter
    pieces: {kind: container, not: {group: middle}}
    spread: {over: quarters, by: fully}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 5}}
  - {id: marker-values, pieces: {kind: objective}, values: *markers}
  - {id: markers-on-containers, pieces: {kind: objective}, on_top_of: {kind: container}}
  - {id: one-marker-a-container, pieces: {kind: objective}, one_on_each: true}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: yellow, of: centre}
  - id: headhunter-deploys
    pieces: {kind: model, side: headhunter}
    within: {distance: red, of: edge}
