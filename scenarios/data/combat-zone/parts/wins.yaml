# How the game is won. None can be won in round 1 but by wiping a team out, and each ends by the last round.

hold:
  about: Score each round for the tokens that you outnumber your rivals at.
  needs: even
  provides: [symmetric, points]
  names: [Standoff, Land Grab, Squat]
  adds:
    summary: Stand your ground at $any, round after round.
    briefing:
      rules:
        - "Holding: a team holds $any if it has more models within {red} of it than any other team has. Gonks and wounded models count, and one model may count for more than one $token. In a tie, nobody holds it."
      win:
        - From round 2, as each round ends, score 1 point for each $token that you hold.
        - The game ends after round $rounds. Most points wins.

haul:
  about: Carry objectives back to your home edge.
  needs: [even, objectives, several-tokens, home-edges]
  provides: [symmetric, points, carrying, going-home]
  names: [Haul, Harvest, Shopping Trip]
  adds:
    summary: Grab the goods, and get more of them home than anyone else.
    briefing:
      rules:
        - "Stow (an action, no roll, from round 2): a carrier touching its own home edge takes its objective out of the game for good. The model stays on the table."
      win:
        - Score 2 points for each objective that you Stow, and at the end 1 for each that your models still carry.
        - The game ends once all the objectives are stowed, or after round $rounds. Most points wins.

keep-away:
  about: Score each round for carrying the one objective, without running far.
  needs: [even, objectives, one-token]
  provides: [symmetric, points, carrying]
  names: [Hot Potato, Scramble, Tug of War]
  adds:
    summary: There is one objective, everybody wants it, and its signal dies away from the centre.
    briefing:
      win:
        - From round 2, as each round ends, the carrier's team scores 1 point if any of the carrier's base is within {yellow} of the centre.
        - The game ends after round $rounds. Most points wins.

hack:
  about: Hack terminals, and hack back those that your rivals have taken.
  needs: [even, terminals, several-tokens]
  provides: [symmetric, hacking]
  names: [Takeover, Override, Netrun]
  adds:
    summary: Take over the terminals, and keep your rivals from taking them back.
    briefing:
      rules:
        - "Hack (an action, Tech against the Obstacle die): for a model within {reach} of a terminal. On a success its team owns that terminal until a rival Hacks it, even with no model near. Mark it with a coin or die of your own. At the start nobody owns any."
      win:
        - A team that owns every terminal as a round ends, from round 2, wins.
        - Otherwise the game ends after round $rounds, and the team that owns the most terminals wins.

bounty:
  about: Score for rivals taken out, and double from beside a token.
  needs: even
  provides: [symmetric, points]
  names: [Showdown, Prime Time, Body Count]
  adds:
    summary: The fight is going out live, and pays double near $any.
    briefing:
      win:
        - "Score 1 point for each rival Gonk that you take out, and 2 for each character. Double it if the model that did it is then on camera: within {red} of $any."
        - From round 2, as each round ends, score 1 more point if you have any model on camera.
        - The game ends after round $rounds, or after round 2 or later if a team has lost over half of its models. Most points wins.
      scoring:
        - The points go to the team whose model's action or [RE]action took the rival out. Nobody scores for any other loss.

escape:
  about: The attacker must unlock the exit, and get away through it.
  needs: [two-players, exit-edge]
  provides: hacking
  names: [Breakout, Getaway, Run]
  adds:
    summary: The attacker must unlock the gate from $any, then get out past the defender.
    briefing:
      rules:
        - "Unlock (an action, Tech against the Obstacle die): for an attacker within {reach} of $any. One success opens the exit for the rest of the game."
        - The exit is $exit. From round 2, once it is open, an attacker that touches it at any point of its own Move action may leave the table. It is safe, does not count as taken out, and does not come back.
      win:
        - The attacker wins as soon as {half-up of attacker models} have left by the exit, $exit.
        - The defender wins once too few attackers are left for that, or after round $rounds.
      scoring:
        - Whatever the size of the attacker's team, half of it must leave, rounded up. Count every model that it began with, Gonks and reserves too.

sabotage:
  about: The attacker must blow up terminals, and the defender can pull the charges.
  needs: [defended, terminals]
  provides: hacking
  names: [Demolition, Fireworks, Wrecking Job]
  adds:
    summary: The attacker has come to blow up $most.
    briefing:
      rules:
        - "Plant Charge (an action, Tech against the Obstacle die): for an attacker within {reach} of a terminal that has no charge. On a success, mark it with a coin. The attacker never runs out of charges."
        - "Pull Charge (an action, Tech against the Obstacle die): for a defender within REACH of a terminal that has a charge. On a success, take the coin away."
        - From round 2, as each round ends, every terminal that has a charge is destroyed and removed. The blast harms no model.
      win:
        - The attacker wins as soon as it has destroyed $most.
        - Otherwise the defender wins at the end of round $rounds, once any charges have gone off.

snatch:
  about: The attacker must steal objectives from under the defender's nose.
  needs: [defended, objectives]
  provides: carrying
  names: [Raid, Stick-Up, Repo Job]
  words: {carrier: an attacker}
  adds:
    summary: The attacker has come to steal $most.
    briefing:
      rules:
        - Defenders cannot pick up or move an objective.
        - "Stow (an action, no roll, from round 2): a carrier touching $getaway takes its objective out of the game for good. The model stays on the table."
      win:
        - The attacker wins as soon as it has stowed $most at $getaway.
        - Otherwise the defender wins at the end of round $rounds.
