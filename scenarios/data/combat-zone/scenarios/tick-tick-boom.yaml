id: tick-tick-boom
name: Tick, Tick, Boom
game: combat-zone
source: Outgunned & Overboard
summary: A firefight among fifteen burning containers, four about to blow.
roles: [arsonist, defender]
control: arsonist
choices:
  edge: {by: arsonist, among: short-edges}
no_more: container
kit: harbour
plans: rows
face_down:
  - {pieces: {kind: objective}}
setup:
  - kind: container
    count: 15
    by: [defender, arsonist]
    say: Defender first, take turns to place 15 containers. All but the first go within {red} of one already down.
  - kind: objective
    count: 4
    values: &markers [3, 5, 7, 9]
    on_top_of: {kind: container}
    by: [arsonist, defender]
    say: Arsonist first, take turns to lay markers 3, 5, 7 and 9 face down on containers. Nobody looks at them.
  - choose: edge
    say: The arsonist picks a short edge.
  - team: arsonist
    say: The arsonist deploys within {yellow} of {edge}.
  - team: defender
    say: The defender deploys within YELLOW of {opposite edge}.
notes:
  - The defender may hold models in reserve.
rules:
  - {id: containers, pieces: {kind: container, deployed: true}, count: {exactly: 15}}
  - {id: containers-linked, pieces: {kind: container}, linked: {distance: red}}
  - {id: objectives, pieces: {kind: objective}, count: {exactly: 4}}
  - {id: marker-values, pieces: {kind: objective}, values: *markers}
  - {id: markers-on-containers, pieces: {kind: objective}, on_top_of: {kind: container}}
  - {id: one-marker-a-container, pieces: {kind: objective}, one_on_each: true}
  - id: arsonist-deploys
    pieces: {kind: model, side: arsonist}
    within: {distance: yellow, of: edge}
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    within: {distance: yellow, of: {opposite: edge}}
  - {id: no-reserves, pieces: {kind: model, side: arsonist}, starts: on-table}
roll_off: {die: green, add: influence, of: leader}
briefing:
  reserves:
    - The defender may hold back any models. They come on at any edge but {edge}.
    - The arsonist holds back none, unless a model's own rules allow it.
  rules:
    - "Heat: a model that finishes an activation on or touching a container takes a wound unless it passes Reflexes against the Obstacle die."
    - Each time Control passes to you, turn up the marker on a container of your choice and roll the Obstacle die. A roll under the marker's number sets that container off.
    - When one goes off, each model within {red} takes a wound unless it passes Reflexes against the Obstacle die. The rival of the acting player then moves the marker, face down, to a different container.
    - "Just Shoot It (an action): set off a container that is in sight and in range."
    - For a Luck token, a model adds its Influence as well to its Reflexes roll against a blast.
  win:
    - Play stops once the arsonist has lost {half-up of arsonist characters}, or the defender {half-up of defender characters}.
    - The most YELLOW and GREEN Action Tokens left on characters wins. The arsonist wins a tie.
  rulings:
    - The booklet gives Control to the "Attacker", which means the arsonist.
    - A marker whose container does not go off stays where it is, face up.
    - Unless the booklet's action card shows otherwise, Just Shoot It rolls Ranged.

result:
  tally: YELLOW and GREEN Action Tokens left
  won_by: [Most tokens, "Arsonist, on a tie"]
  draw: false
