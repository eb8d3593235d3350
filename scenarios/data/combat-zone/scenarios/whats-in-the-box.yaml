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
  - kind: container
    group: middle
    say: One container (here {middle}) stands at the centre.
  - kind: container
    count: 4
    by: defender
    say: The defender stands one more container fully in each quarter.
  - kind: objective
    count: 5
    values: *markers
    on_top_of: {kind: container}
    say: Unseen by the headhunter, the defender lays markers 2, 4, 6, 8 and 10 face down, one to a container.
  - team: defender
    say: The defender deploys within {yellow} of the centre.
  - choose: edge
    say: The headhunter picks a short edge.
  - team: headhunter
    say: The headhunter deploys within {red} of {edge}.
  - choose: head
    say: The headhunter says aloud which marker is the Head.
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
roll_off:
  die: green
  add: tech
  of: leader
  instead: {die: red, keywords: [corporate, arasaka, militech, lawmen]}
briefing:
  rules:
    - "Open the Box (an action for a character within {red} of a container; Accurate within REACH of its doors): turn its marker up. If that is the Head, the character takes it onto its card."
    - A headhunter model with the Head may leave by either short edge.
    - Each time a marker turns out not to be the Head, the defender may pay a Luck token to exchange two face-down markers, unseen.
  win:
    - The headhunter wins by carrying the Head off a short edge with a character.
    - The defender wins once the headhunter has no characters left.
  scoring: Play stops as soon as any headhunter model leaves by a short edge. Unless it is a character with the Head, the defender wins.
  rulings:
    - A team that rolls RED in the roll-off still adds its Leader's Tech.
    - When the Head's carrier is taken out, leave it touching their base. A model that touches it picks it up with an Easy action.
    - Unless the booklet's action card shows otherwise, Open the Box rolls Tech.

result:
  tally: Characters lost
  won_by: [The Head was carried off, Headhunter has no characters left, Headhunter left without the Head]
  draw: false
