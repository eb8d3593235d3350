# One more rule, which changes how the game feels.

smog:
  about: Nobody can be targeted from far away.
  names: [Blind, Grey, Midnight]
  adds:
    briefing:
      rules:
        - "Smog: no action or [RE]action can target a model more than {green} away, even with Gear or a program. In round 1 the limit is {yellow}."

acid-rain:
  about: Models caught in the open are burned.
  names: [Acid, Bitter, Caustic]
  adds:
    briefing:
      rules:
        - "Acid rain: at the end of rounds 2 and 4, before anything else, each model on the table that is on top of a building or container, or more than {reach} from all terrain, rolls Reflexes against the Obstacle die. On a failure it suffers a wound. All these wounds land at the same moment, and allow no [RE]action."

sirens:
  about: The police may end the game early.
  names: [Last-Minute, Blue-Light, Hasty]
  adds:
    briefing:
      scoring:
        - "Sirens: last of all at the end of rounds 3 and 4, if nobody has won, any player rolls a RED die. Nothing changes or re-rolls it. On a 5 or a Crit (6) that was the last round, so decide the game as you would after round $rounds."

stragglers:
  about: The Gonks arrive late.
  needs: home-edges
  provides: going-home
  names: [Short-Handed, Early, Lonely]
  adds:
    setup:
      - {team: $role, only: {tags: gonk}, reserve: true}
      - say: "Keep every Gonk in reserve. Only characters deploy."
    rules:
      - {id: no-reserves, pieces: {kind: model, not: {tags: gonk}}, starts: on-table}
      - {id: gonks-in-reserve, pieces: {kind: model, tags: gonk}, starts: in-reserve}
    briefing:
      reserves:
        - Every Gonk starts in reserve. From round 2, when a team Inspires, its Gonks in reserve must come on, touching its home edge and {red} or more from every rival, and then take their action. One with no such spot waits for the next Inspire.
        - A Gonk in reserve is still one of its team's models, and keeps the team in the game.

tripwires:
  about: Every token is booby-trapped.
  needs: even
  names: [Rigged, Tripwire, Nasty]
  adds:
    briefing:
      rules:
        - "Tripwires: each $token starts with one trap. The first model to end a move within {red} of it, willingly or not, sets that off, and rolls Reflexes against the Obstacle die. On a failure it suffers a wound, which allows no [RE]action. Either way that trap is spent, so mark it. Roll for each trap that a move sets off."

fuel-drums:
  about: Three obstacles explode when they are shot.
  names: [Burning, High-Octane, Volatile]
  adds:
    groups:
      fuel: {called: fuel dump, among: {kind: obstacle, tags: fuel-dump}, tag: fuel-dump}
    setup:
      - {kind: obstacle, count: 3, group: fuel, say: "Mark three obstacles as fuel dumps (here {fuel}), within {yellow} of the centre and {red} or more apart."}
    rules:
      - {id: fuel-dumps, pieces: {group: fuel}, count: {exactly: 3}, advice: "Give three obstacles tags: [fuel-dump]."}
      - {id: fuel-near-centre, pieces: {group: fuel}, within: {distance: yellow, of: centre}}
      - {id: fuel-apart, pieces: {group: fuel}, at_least: {distance: red, from: {group: fuel}}}
    briefing:
      rules:
        - "Fuel dumps: from round 2, a model may make a Ranged attack on one as on a rival, opposed by the Obstacle die. On a success, each model within {red} of it, friend or rival, in cover or not, rolls Reflexes against the Obstacle die, and suffers a wound on a failure. That counts as the shooter's doing, but allows no [RE]action. Then remove the dump. It harms no token or other dump."

vending-machine:
  about: A machine near the centre gives out Loot.
  names: [Cut-Price, Lucky, Neon]
  adds:
    groups:
      machine: {called: vending machine, among: {kind: barrier}, tag: vending-machine, nearest_centre: 1}
    setup:
      - {kind: barrier, group: machine, say: "One barrier within {yellow} of the centre is a vending machine (here {machine}). Shuffle the Loot cards into a deck."}
    rules:
      - {id: vending-machine, pieces: {group: machine}, count: {exactly: 1}, advice: Put a barrier near the centre.}
      - {id: machine-near-centre, pieces: {group: machine}, within: {distance: yellow, of: centre}}
    briefing:
      rules:
        - "Kick It (an action of any colour, no roll): a character touching the vending machine draws a Loot card and equips it until the game ends. Each team may do this twice in the game. The machine is still a barrier."

razor-wire:
  about: A line of wire and walls runs between the teams.
  needs: front
  avoids: centrepiece
  names: [Barbed, Razor, Walled]
  adds:
    setup:
      - {kind: [obstacle, barrier], fill: front, say: "Terrain runs all along {front}, with no gap as wide as a base. Every obstacle on that line is razor wire."}
    rules:
      - {id: front-fenced, pieces: {kind: terrain}, covers: {line: front, gaps_under: base}}
      - {id: front-can-be-crossed, pieces: {kind: crossable}, covers: {line: front}}
    briefing:
      rules:
        - "Razor wire: a move across the wire is obstructed, so it takes a Reflexes roll as in the core rules. A model that fails suffers a wound, on top of what the core rules say. This allows no [RE]action."

dead-weight:
  about: Carrying slows a model down.
  needs: carrying
  names: [Heavy, Leaden, Slow]
  adds:
    briefing:
      rules:
        - "Dead weight: each move that a carrier makes, in a [RE]action too, is one colour shorter. GREEN goes as far as {yellow}, and YELLOW as far as {red}. RED stays RED. Its dice do not change, nor does how far it is pushed."

black-ice:
  about: A failed Tech action hurts.
  needs: hacking
  names: [Black Ice, Cold, Flatline]
  adds:
    briefing:
      rules:
        - "Black ice: a model that fails a Tech action from this sheet suffers a wound, which allows no [RE]action."

price-on-their-heads:
  about: Leaders are worth points.
  needs: points
  names: [Personal, Wanted, Blood-Money]
  adds:
    rules:
      - {id: leaders, pieces: {kind: model, tags: leader}, count: {exactly: 1, per: side}, advice: "Give each team's Leader tags: [leader]."}
    briefing:
      scoring:
        - "A price on their heads: when your model's action or [RE]action takes out a rival Leader, score 2 points at once, on top of any others. Nothing doubles them."

second-wind:
  about: The team that has lost most gets luckier.
  names: [Desperate, Stubborn, Long-Shot]
  adds:
    briefing:
      rules:
        - "Second wind: at the end of each round, the team still in the game that has lost the most models so far gains a Luck token. In a tie, none does."
