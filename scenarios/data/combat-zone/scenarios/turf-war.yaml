id: turf-war
name: Turf War
game: combat-zone
source: Combat Zone scenarios
summary: A straight fight from opposite corners, won on the EB taken out.
roles: [attacker, defender]
control: defender
choices:
  quarter: {by: defender, among: quarters}
setup:
  - choose: quarter
    say: The defender picks a quarter.
  - team: defender
    say: The defender deploys fully within {red} of the two table edges of {quarter}.
  - team: attacker
    say: The attacker deploys fully within RED of the two table edges of {opposite quarter}.
rules:
  - id: defender-deploys
    pieces: {kind: model, side: defender}
    fully_within: {distance: red, of: {edges_of: quarter}}
  - id: attacker-deploys
    pieces: {kind: model, side: attacker}
    fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}
roll_off: {die: red, add: influence, reroll: true, order: [defender, attacker]}
briefing:
  win:
    - Play stops once the attacker has lost {over-half of attacker models}, or the defender {over-half of defender models}.
    - Whoever has taken out more EB wins.
  scoring: Count each model's own cost, leaving out Gear, programs and one-off veteran costs. If the EB are equal, whoever took out more models wins.
  consequences: One of the winner's characters may be promoted.
  rulings: If EB and models are both equal, the game is a draw.

result:
  tally: [EB of rivals taken out, Rival models taken out]
  won_by: [More EB, "More models, on equal EB"]
