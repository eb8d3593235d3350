id: dead-drop
name: Dead Drop
summary: The package is in one of three lockers, and only the watcher knows which.
roles: [courier, watcher]
control: courier
roll_off: {die: red, add: influence, reroll: true, may_swap: true}
choices:
  edge: {by: courier, among: short-edges}
  # A secret is left off the map that both players see.
  package: {by: watcher, called: the locker with the package, secret: true, among_pieces: {kind: container}}
# `setup` tells generate what to bring, and `no_more` keeps the kit from adding other containers.
setup:
  - {kind: container, count: 3}
no_more: container
rules:
  - id: courier-deploys
    pieces: {kind: model, side: courier}
    fully_within: {distance: red, of: edge}
  - id: watcher-deploys
    pieces: {kind: model, side: watcher}
    fully_in: {half_at: {opposite: edge}}
  # check reads only the rules, so the number of lockers needs one too.
  - id: three-lockers
    pieces: {kind: container}
    count: {exactly: 3}
  - id: lockers-far-from-courier
    pieces: {kind: container}
    at_least: {distance: green, from: edge}
  - id: lockers-apart
    pieces: {kind: container}
    at_least: {distance: red, from: {kind: container}}
# Words in braces are worked out for each table.
briefing:
  setup:
    - The courier picks a short edge (here {edge}) and deploys fully within {red} of it.
    - Three containers, the lockers, stand {green} or more from that edge, and RED or more apart.
    - The watcher secretly notes which locker holds the package, then deploys fully in {half_at opposite edge}.
  rules:
    - "Search (an action, no roll): a courier touching a locker asks whether the package is in it. If so, that model now carries it, and its activation ends."
    - A carrier who is taken out drops it. Mark the spot; a courier touching the mark picks it up with an action.
    - A player who takes Control must spend an Action token, or else Inspire.
  win:
    - The courier wins when the carrier touches {edge}, or when no watcher is left.
    - The watcher wins once the courier has lost {over-half of courier models}, or as the courier Inspires for the sixth time.
