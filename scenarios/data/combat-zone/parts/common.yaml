# What `battlespace invent` puts in every scenario. The other files here hold the parts, whose keys are:
#   about, names             its line in `--parts`; words for the scenario's name
#   provides, needs, avoids  facts. Parts are joined only if every need is provided and nothing avoided is
#   adds, when               scenario keys, whose lists are joined; more of them, for a fact that some part provides
#   words                    what $word stands for in any part. A list's entry with $role is repeated for each role

# What a part may need, provide or avoid, in the words that a refusal uses.
facts:
  two-players: two players
  three-players: three players
  even: teams that start on equal terms
  defended: a defender who starts on the contested ground
  home-edges: a home edge for every team
  exit-edge: an exit edge
  front: a front line between the teams
  objectives: objectives that can be carried
  terminals: terminals
  one-token: a single token
  several-tokens: three or more tokens
  centrepiece: something on the middle of the table
  symmetric: the same goal for every team  # such a scenario is offered only if its tables are even-handed
  points: a game that is won on points
  carrying: objectives that are picked up
  hacking: an action that rolls Tech
  going-home: a use for the home edges

words:
  rounds: 5
  carrier: a model

opening:
  adds:
    game: combat-zone
    notes:
      - Invented by Battlespace, and not play-tested. The PDF's briefing has its rounds and special rules.
    briefing:
      before:
        - An invented, unofficial scenario. Agree on one EB total for every team. The core rules apply, except where this sheet differs.
      setup:
        - Build the terrain as the map shows.
      rules:
        - "Rounds: a round ends as soon as every team still in the game has Inspired at least once during it. Finish the turn in hand, then do whatever happens at the end of a round. Control then passes as usual, and the next round begins. Count the rounds on a spare die, from 1."
        - "No stalling: a player who takes Control must spend at least one Action token, or else Inspire."
        - Measure from a model's base to the rim of $any as seen from above, ignoring terrain and height. Models see and move through $any, but may not stop on it.
        - Nothing moves or harms $any, and no model leaves by an edge, unless this sheet says so.
  when:
    two-players:
      roles: [attacker, defender]
      control: attacker
      roll_off: {die: red, add: influence, reroll: true, may_swap: true}
      briefing:
        before:
          - The attacker and the defender are the players. "An attacker" or "a defender" is any one of that player's models.
    three-players:
      roles: [ace, king, jack]
      control: ace
      roll_off: {die: green, add: influence, reroll: true}
      briefing:
        before:
          - Each team plays for itself, and the models of both others are its rivals.
    carrying:
      briefing:
        rules:
          - "Pick Up (an action, no roll): $carrier touching an objective that nobody carries becomes its carrier. Put the token on its card, or move it with the model if that card is shared. A model carries one at most, and cannot choose to drop it."
          - Before or after any action of its own activation, a carrier may hand its objective to a friend within {reach} that has none. That takes no action or roll.
          - When a carrier is taken out, its player first puts the objective down, touching its base and on the same level. It can be picked up again.

closing:
  adds:
    briefing:
      scoring:
        - A team is out of the game once all of its models are taken out. If only one team is left, it wins at once, whatever else this sheet says. If none is left, the game is a draw.
      consequences:
        - In a campaign, a sole winner may promote one character.
  when:
    going-home:
      briefing:
        rules:
          - "Home edges: $homes."
    carrying:
      briefing:
        rules:
          - &who-may-act An Action token of any colour pays for an action on this sheet. A Gonk may take such an action as its own, unless the sheet says "a character".
    hacking:
      briefing:
        rules:
          - *who-may-act
          - A Tech action on $any needs a clear line of sight to it. A model with no Tech adds 0. A failure may be tried again, as a new action.
    three-players:
      briefing:
        scoring:
          - While two teams play on, the one that is out takes no more turns and cannot win. Leave it out when you compare the teams at the end.
    symmetric:
      briefing:
        scoring:
          - A tie goes to the team that has lost the fewest EB of models, leaving out Gear and programs. If that is tied too, they draw.

# The keys of an invented file in their order, after those that head it, each with the comment above it.
comments:
  plans: "The street plans that suit it."
  no_more: "The kit adds no more of these."
  choices: "What the players pick. `generate --choose` pins these."
  places: "Names for parts of the table."
  groups: "Pieces with a part to play."
  setup: "The steps, in order: what is placed or chosen, and what the briefing says of it."
  rules: "What makes a table legal."
  briefing: "What the sheet tells the players. It does not follow the rules above by itself: change both."
