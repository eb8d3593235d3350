# Where the teams start. Words: `homes` goes with home-edges, `exit` with exit-edge, and `getaway` with defended.
# With front goes a place called front.

face-off:
  about: The teams start along the two short edges.
  provides: [two-players, even, home-edges, exit-edge, front]
  words:
    homes: "{edge} for the attacker, and {opposite edge} for the defender"
    exit: "{opposite edge}"
  adds:
    choices:
      edge: {by: attacker, among: short-edges}
    places:
      front: {midline: edge}
    setup: &teams
      - {team: $role}
    rules:
      - &attacker-on-edge {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: edge}}
      - &defender-opposite {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: red, of: {opposite: edge}}}
      - &clear {id: models-clear-of-tokens, pieces: {kind: model}, at_least: {distance: red, from: {kind: token}}}
    briefing:
      setup:
        - &keep-clear No model may deploy nearer than {red} to $any.
        - The attacker picks a short edge (here {edge}) and deploys fully within {red} of it.
        - The defender deploys fully within RED of {opposite edge}.

broadside:
  about: The teams start along the two long edges, and meet early.
  provides: [two-players, even, home-edges, front]
  words:
    homes: "{edge} for the attacker, and {opposite edge} for the defender"
  adds:
    choices:
      edge: {by: attacker, among: long-edges}
    places:
      front: {midline: edge}
    setup: *teams
    rules: [*attacker-on-edge, *defender-opposite, *clear]
    briefing:
      setup:
        - *keep-clear
        - The attacker picks a long edge (here {edge}) and deploys fully within {red} of it.
        - The defender deploys fully within RED of {opposite edge}.

corners:
  about: The teams start round two opposite corners.
  provides: [two-players, even, home-edges, exit-edge]
  words:
    homes: "for the attacker {edges_of quarter}; for the defender {edges_of opposite quarter}"
    exit: "{short_edge_of opposite quarter}"
  adds:
    choices:
      quarter: {by: attacker, among: quarters}
    setup: *teams
    rules:
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: {edges_of: quarter}}}
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}}
      - *clear
    briefing:
      setup:
        - *keep-clear
        - The attacker picks a quarter (here {quarter}) and deploys in it, fully within {red} of either of its table edges.
        - The defender deploys in the same way in {opposite quarter}.

side-streets:
  about: The teams start on diagonally opposite halves of the short edges, in deep zones.
  provides: [two-players, even, home-edges, exit-edge, front]
  words:
    homes: "{short_edge_of quarter} for the attacker, and {short_edge_of opposite quarter} for the defender"
    exit: "{short_edge_of opposite quarter}"
  adds:
    choices:
      quarter: {by: attacker, among: quarters}
    places:
      front: {midline: {short_edge_of: quarter}}
    setup: *teams
    rules:
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: yellow, of: {short_edge_of: quarter}}}
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: yellow, of: {short_edge_of: {opposite: quarter}}}}
      - *clear
    briefing:
      setup:
        - *keep-clear
        - The attacker picks a quarter (here {quarter}) and deploys in it, fully within {yellow} of {short_edge_of quarter}.
        - The defender deploys in {opposite quarter}, fully within YELLOW of {short_edge_of opposite quarter}.

siege:
  about: The defender holds the middle, and the attacker closes in from both short edges.
  provides: [two-players, defended]
  words:
    getaway: either short edge
  adds:
    setup: *teams
    rules:
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: yellow, of: centre}}
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: short-edges}}
      - &attackers-clear {id: attackers-clear-of-tokens, pieces: {kind: model, side: attacker}, at_least: {distance: yellow, from: {kind: token}}}
      - &standoff {id: attackers-keep-away, pieces: {kind: model, side: attacker}, at_least: {distance: yellow, from: rivals}}
    briefing:
      setup:
        - The defender deploys fully within {yellow} of the centre.
        - The attacker deploys each model fully within {red} of either short edge, and YELLOW or more from every defender and every $token.

cordon:
  about: The attacker starts on a short edge, and the defender anywhere in the far half.
  provides: [two-players, defended, home-edges, exit-edge, front]
  words:
    homes: "{edge} for the attacker, and {opposite edge} for the defender"
    exit: "{opposite edge}"
    getaway: "{edge}"
  adds:
    choices:
      edge: {by: attacker, among: short-edges}
    places:
      front: {midline: edge}
    setup: *teams
    rules:
      - *attacker-on-edge
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_in: {half_at: {opposite: edge}}}
      - *attackers-clear
    briefing:
      setup:
        - The attacker picks a short edge (here {edge}) and deploys fully within {red} of it, {yellow} or more from every $token.
        - The defender deploys anywhere fully in {half_at opposite edge}.

three-corners:
  about: Three teams start in three corners. The one between the others has Control first.
  provides: [three-players, even, home-edges]
  words:
    homes: "each team's is the table edge within {yellow} of its corner, on both sides"
  adds:
    control: jack
    choices:
      edge: {by: jack, among: long-edges, called: Jack's long edge}
      end: {by: jack, among: short-edges, called: Jack's short edge}
    setup: *teams
    rules:
      - {id: jack-by-long-edge, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: edge}}
      - {id: jack-by-short-edge, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: end}}
      - {id: king-by-long-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: {opposite: edge}}}
      - {id: king-by-short-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: end}}
      - {id: ace-by-long-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: edge}}
      - {id: ace-by-short-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: {opposite: end}}}
      - *clear
    briefing:
      setup:
        - *keep-clear
        - Jack picks a corner and deploys fully within {yellow} of both its edges (here {edge} and {end}).
        - King deploys fully within YELLOW of both {opposite edge} and {end}.
        - Ace deploys fully within YELLOW of both {edge} and {opposite end}.

triangle:
  about: Two teams start in the corners of one long edge, and the third at the middle of the other.
  provides: [three-players, even, home-edges]
  words:
    homes: "for Ace and King, the table edge within {yellow} of their own corner, on both sides; for Jack, {opposite edge} within YELLOW of its middle"
  adds:
    choices:
      edge: {by: ace, among: long-edges, called: Ace's long edge}
      end: {by: ace, among: short-edges, called: Ace's short edge}
    setup: *teams
    rules:
      - {id: ace-by-long-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: edge}}
      - {id: ace-by-short-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: end}}
      - {id: king-by-long-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: edge}}
      - {id: king-by-short-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: {opposite: end}}}
      - {id: jack-by-long-edge, pieces: {kind: model, side: jack}, touching: {opposite: edge}}
      - {id: jack-in-the-middle, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: {midline: end}}}
      - *clear
    briefing:
      setup:
        - *keep-clear
        - Ace picks a corner and deploys fully within {yellow} of both its edges (here {edge} and {end}).
        - King deploys fully within YELLOW of both {edge} and {opposite end}.
        - Jack deploys touching {opposite edge}, fully within YELLOW of {midline end}.
