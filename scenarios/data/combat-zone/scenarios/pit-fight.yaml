id: pit-fight
name: Pit Fight
game: combat-zone
source: Combat Zone scenarios
summary: "The Maelstrom finale: the Leaders duel first."
roles: [attacker, defender]
control: attacker
setup:
  - team: defender
    only: {tags: leader}
    say: The defender's Leader goes within {red} of the centre.
  - team: attacker
    only: {tags: leader}
    say: The attacker's Leader goes within RED of the centre too.
  - say: "The duel: each Leader may take one whole activation, the defender's first. Afterwards refresh their Action Tokens. A Leader who falls now counts towards the result."
  - team: defender
    say: Defender first, take turns to deploy the other models, anywhere {yellow} or more from every rival. If a Leader has moved, measure again.
  - {team: attacker, alternate: true}
notes:
  - If a Leader moves, measure the others again.
rules:
  - id: both-leaders
    pieces: {kind: model, tags: leader}
    count: {exactly: 1, per: side}
    advice: "Give one model the tag leader, or set the stage to after-duel if the duel is over."
  - id: leaders-in-the-pit
    pieces: {kind: model, tags: leader}
    within: {distance: red, of: centre}
  - id: rivals-apart
    pieces: {kind: model, not: {tags: leader}}
    at_least: {distance: yellow, from: rivals}
  - id: pit-left-open
    severity: generate-only
    pieces: {kind: terrain}
    at_least: {distance: red, from: centre}
stages:
  before-duel: {}
  after-duel:
    drop: leaders-in-the-pit
    rules:
      - {id: both-leaders, pieces: {kind: model, tags: leader}, count: {at_most: 1, per: side}}
finale: {faction: Maelstrom, role: attacker, street_cred: 10}
extra_eb: {defender: 10}
briefing:
  before: "A campaign finale for a Maelstrom team with Street Cred of 10 or more, at any EB. There is no roll-off: that team attacks."
  rules: The Pit is the ground within {red} of the centre. A model that takes out a rival while standing in it scores 10 EB extra.
  win:
    - Play stops once the attacker has lost {half-up of attacker models}, or the defender {half-up of defender models}.
    - Most EB of rivals taken out wins. Each counts 10 more if your model stood in the Pit.
  scoring: Count each model's own cost, leaving out Gear and programs. The defender wins a tie.
  consequences:
    - A win for the attacker ends the campaign in victory for the Maelstrom team.
    - A winning defender may promote as many as two characters.

result:
  tally: [EB of rivals taken out, Extra EB from the Pit, Total score]
  won_by: [Higher score, "Defender, on a tie"]
  draw: false
