id: rgb-wtf
name: RGB WTF
game: combat-zone
source: Outgunned & Overboard
summary: Three teams shove containers across a bare table.
roles: [champ, contender, underdog]
control: champ
choices:
  edge: {by: champ, among: short-edges, called: the Starting Edge}
no_more: terrain
setup:
  - say: "Clear the table: containers are its only terrain. Have five or more to hand."
  - choose: edge
    say: Champ picks a short edge as the Starting Edge.
  - kind: container
    side: champ
    by: champ
    say: Champ stands a container with its back flush against {edge}, and its doors towards {opposite edge}.
  - kind: container
    side: contender
    by: contender
    say: Contender adds one in the same way.
  - kind: container
    side: underdog
    by: underdog
    say: Underdog adds the third.
  - {team: champ, reserve: true}
  - {team: contender, reserve: true}
  - {team: underdog, reserve: true}
notes: Keep two or more spare containers at hand.
drop: no-reserves
rules:
  - {id: containers, pieces: {kind: container, deployed: true}, count: {exactly: 3}}
  - {id: backs-on-edge, pieces: {kind: container}, touching: edge}
  - {id: doors-face-across, pieces: {kind: container}, facing: {away_from: edge}}
  - id: no-other-terrain
    pieces: {kind: terrain, deployed: true, not: {kind: container}}
    flag: must come off the table, which has containers alone
  - id: teams
    severity: warning
    pieces: {kind: model}
    count: {at_least: 1, per: side}
    advice: "List its models, each in reserve."
  - {id: all-in-reserve, pieces: {kind: model}, starts: in-reserve}
  - id: no-animals
    pieces: {kind: model, tags: animal}
    flag: may not play, as the Animal keyword is banned (Animals is allowed)
roll_off: {die: green, add: melee, of: leader, reroll: true}
briefing:
  before: No model with the keyword Animal may play. The keyword Animals is allowed.
  reserves: Every model starts in reserve. Each comes on at any edge, {red} or more from every rival.
  rules:
    - The Goal Edge lies across the table from the Starting Edge.
    - "Is This Crossfit? (an action): push a container within REACH straight towards the Goal Edge, as far as the colour of the Action Token spent. It halts on meeting a model or a container."
    - A model that a container runs into is attacked in Melee by the Obstacle die, which has Deadly Crits and Push.
    - A character that activates within {red} of the Starting Edge may add a container there, set as in the setup and touching that character, but no other model or container.
    - "On scoring at the Goal Edge, you may pay a Luck token to stand a King there: two stacked containers, doors towards the Starting Edge. It is pushed back that way, with 2 added to the Obstacle die."
  win:
    - The first player to reach 5 points wins.
    - Pushing a container to {opposite edge} scores 1, and a King to {edge} scores 2.
  scoring: A container or King that scores leaves the table.
  rulings: Unless the booklet's action card shows otherwise, Is This Crossfit? rolls Melee.

result:
  tally: Points
  won_by: First to 5 points
  draw: false
