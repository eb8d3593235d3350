id: service-denial
name: Service Denial
game: aetherium
source: Operation 6
summary: Hold nodes and pylons. A die decides at which pylon each program enters.
roles: [first, second]  # first won the diagnostics roll
control: first

# The counts are the operation's. What each schema holds is assumed.
# For shapes other than rectangles, draw their rows from north to south, with X for a square:
#   medium: {count: 2, holds: pylon, shapes: [[XXX, XXX, XX.], [XXXX, .XX., .XX.]]}
schemas:
  large: {count: 2, holds: node}
  medium: {count: 2, holds: pylon}
  small: {count: 2, holds: pylon}

# Assumed, as the core rules are not at hand. Lengths are in squares.
board: [16, 16]
measures:
  large-length: 4
  large-width: 4
  medium-length: 4
  medium-width: 2
  small-length: 2
  small-width: 2
  node: 1
  pylon: 1
die: [A, B, C, D]  # the symbol on each face; name a symbol twice if two faces bear it
adjacent: 8  # or 4, to leave out the diagonals
blocking: [node, pylon]  # no model stands on these
impassable: []  # further squares, such as [C3, H7-H10]

# Our ruling: a square outside every schema is passable. Or write impassable.
bare_squares: passable

# Our default: the models in a side's largest program. --models changes it.
largest_program: 4

setup:
  - say: Lay the schemas, nodes and pylons. Nobody starts with a pylon.
  - kind: deployment-token
    by: [first, second]
    say: Take turns to put a token face down by a pylon that has none of yours. Whoever won diagnostics starts. When the last is down, turn them all over.

briefing:
  rules:
    - When you draw a program that is off the server, roll one combat die. It enters at the pylon where your token shows that symbol.
    - Each model needs a free entry square there. Otherwise the whole program waits, you draw no other card, and your opponent plays.
    - A program that has entered never rolls again.
  win:
    - The game ends when each player has made 5 re-calibrations, or sooner if one player holds both nodes and 2 or more pylons.
  scoring:
    - Score 2 for each node that you then hold, and 1 for each pylon. The higher score wins.
