# Desperate Netrun at the Bank: an unofficial scenario for Cyberpunk RED: Combat Zone, invented by Battlespace. It is
# not Monster Fight Club's, and nobody has play-tested it. It is an ordinary scenario file: edit it as you like.
#
#   Deployment: broadside. The teams start along the two long edges, and meet early.
#   Objective layout: strongroom. A building at the centre has a terminal at each corner.
#   Way to win: hack. Hack terminals, and hack back those that your rivals have taken.
#   Twist: second-wind. The team that has lost most gets luckier.
#
# Legal tables were found on 30x22, with 6 models a team, for seeds 1 to 4.
# They were even-handed: the teams' walks to the tokens differed by 0.3 in on average, and by 0.8 in at most.

id: desperate-netrun-at-the-bank
name: Desperate Netrun at the Bank
game: combat-zone
source: Invented by Battlespace, seed 1
summary: Take over the terminals, and keep your rivals from taking them back.
notes:
  - Invented by Battlespace. It is unofficial, and nobody has play-tested it. Its rounds and special rules are in the briefing, in the PDF.
board: [30, 22]
roles: [attacker, defender]
control: attacker
roll_off: {die: red, add: influence, reroll: true, may_swap: true}

# What the players pick. `generate --choose` pins these.
choices: {edge: {by: attacker, among: long-edges}}

# Names for parts of the table.
places: {front: {midline: edge}}

# Pieces with a part to play.
groups: {strongroom: {called: strongroom, among: {kind: building}, nearest_centre: 1}}

# The steps, in order: what is placed or chosen, and what the briefing says of it.
setup:
  - {kind: building, group: strongroom}
  - {kind: terminal, count: 4, say: 'The strongroom (here {strongroom}) stands at the centre. Put a terminal on the ground against each of its four corners.'}
  - {say: 'No model may deploy nearer than {red} to a terminal.'}
  - {choose: edge, say: The attacker picks a long edge.}
  - {team: attacker, say: 'The attacker deploys fully within {red} of {edge}.'}
  - {team: defender, say: 'The defender deploys fully within RED of {opposite edge}.'}

# What makes a table legal.
rules:
  # From the objective layout, strongroom.
  - {id: strongroom, pieces: {group: strongroom}, count: {exactly: 1}, advice: Put a small building at the centre.}
  - {id: strongroom-at-centre, pieces: {group: strongroom}, centred: {distance: centre, of: centre}}
  - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
  - {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
  - {id: terminals-at-corners, pieces: {kind: terminal}, at_corners_of: {group: strongroom}}
  # From the deployment, broadside.
  - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: edge}}
  - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: red, of: {opposite: edge}}}
  - {id: models-clear-of-tokens, pieces: {kind: model}, at_least: {distance: red, from: {kind: token}}}

# What the sheet tells the players. It does not follow the rules above by itself: change both.
briefing:
  before:
    - An invented, unofficial scenario. Agree on one EB total for every team. The core rules apply, except where this sheet differs.
    - The attacker and the defender are the players. "An attacker" or "a defender" is any one of that player's models.
  setup: [Build the terrain as the map shows.]
  rules:
    - 'Rounds: a round ends as soon as every team still in the game has Inspired at least once during it. Finish the turn in hand, then do whatever happens at the end of a round. Control then passes as usual, and the next round begins. Count the rounds on a spare die, from 1.'
    - 'No stalling: a player who takes Control must spend at least one Action token, or else Inspire.'
    - Measure from a model's base to the rim of a terminal as seen from above, ignoring terrain and height. Models see and move through a terminal, but may not stop on it.
    - Nothing moves or harms a terminal, and no model leaves by an edge, unless this sheet says so.
    - The strongroom is sealed, so no model may be inside it. A model on its roof never counts as within any distance of a terminal.
    - 'Hack (an action, Tech against the Obstacle die): for a model within {reach} of a terminal. On a success its team owns that terminal until a rival Hacks it, even with no model near. Mark it with a coin or die of your own. At the start nobody owns any.'
    - 'Second wind: at the end of each round, the team still in the game that has lost the most models so far gains a Luck token. If teams are level for the most, none does.'
    - An Action token of any colour pays for an action on this sheet. A Gonk may take such an action as its own, unless the sheet says "a character".
    - A Tech action on a terminal needs a clear line of sight to it. A model with no Tech adds 0. A failure may be tried again, as a new action.
  win:
    - A team that owns every terminal at the end of any round but the first wins.
    - Otherwise the game ends after round 5, and the team that owns the most terminals wins.
  scoring:
    - A team is out of the game once all of its models are taken out. If only one team is left, it wins at once, whatever else this sheet says. If none is left, the game is a draw.
    - Of teams that are level for the win, the one that has lost the fewest EB of models wins, leaving out Gear and programs. If that is level too, they draw.
  consequences: ['In a campaign, a sole winner may promote one character.']

# While this file is unedited, `battlespace invent` may replace it. Checksum: fc4fe599
