id: corporate-ladder
name: Corporate Ladder
game: combat-zone
source: Combat Zone scenarios
summary: The attacker must cut down the defending Leader at close quarters.
roles: [attacker, defender]
control: attacker
choices:
  quarter: {by: defender, among: quarters}
setup:
  - choose: quarter
    say: The defender picks a quarter.
  - team: defender
    say: The defender deploys fully inside {quarter}.
  - team: attacker
    say: The attacker deploys fully within {red} of the two table edges of {opposite quarter}.
rules:
  - id: defender-has-leader
    pieces: {kind: model, side: defender, tags: leader}
    count: {exactly: 1}
    advice: "Give one model the tag leader."
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_in: quarter
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
briefing:
  rules: "They're Mine (an action for any attacker): a close attack on the defending Leader, which wins the game if it takes them out."
  win:
    - The attacker wins by taking out the rival Leader with They're Mine, or else the whole team.
    - The defender wins once the attacker has lost {half-up of attacker models}.
  scoring: If the defending Leader falls in any other way, the attacker must take out every defender to win.
  consequences:
    - One of the winner's characters may be promoted.
    - The winning Leader has an extra RED Action Token in their next game.
  rulings: Unless the booklet's action card shows otherwise, They're Mine is a Melee attack.

result:
  tally: Models lost
  won_by: [Defending Leader taken out with They're Mine, Every defender taken out, Attacker lost half the team]
  draw: false
