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
    setup:
      - &keep-clear {say: "No model may deploy nearer than {red} to $any."}
      - {choose: edge, say: "The attacker picks a short edge."}
      - &attacker {team: attacker, say: "The attacker deploys fully within {red} of {edge}."}
      - &defender {team: defender, say: "The defender deploys fully within RED of {opposite edge}."}
    rules:
      - &attacker-on-edge {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: edge}}
      - &defender-opposite {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: red, of: {opposite: edge}}}
      - &clear {id: models-clear-of-tokens, pieces: {kind: model}, at_least: {distance: red, from: {kind: token}}}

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
    setup:
      - *keep-clear
      - {choose: edge, say: "The attacker picks a long edge."}
      - *attacker
      - *defender
    rules: [*attacker-on-edge, *defender-opposite, *clear]

corners:
  about: The teams start round two opposite corners.
  provides: [two-players, even, home-edges, exit-edge]
  words:
    homes: "for the attacker {edges_of quarter}; for the defender {edges_of opposite quarter}"
    exit: "{short_edge_of opposite quarter}"
  adds:
    choices:
      quarter: {by: attacker, among: quarters}
    setup:
      - *keep-clear
      - {choose: quarter, say: "The attacker picks a quarter."}
      - {team: attacker, say: "The attacker deploys in {quarter}, fully within {red} of either of its table edges."}
      - {team: defender, say: "The defender deploys in {opposite quarter}, fully within RED of either of its table edges."}
    rules:
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: {edges_of: quarter}}}
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: red, of: {edges_of: {opposite: quarter}}}}
      - *clear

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
    setup:
      - *keep-clear
      - {choose: quarter, say: "The attacker picks a quarter."}
      - {team: attacker, say: "The attacker deploys fully within {yellow} of {short_edge_of quarter}."}
      - {team: defender, say: "The defender deploys fully within YELLOW of {short_edge_of opposite quarter}."}
    rules:
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: yellow, of: {short_edge_of: quarter}}}
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: yellow, of: {short_edge_of: {opposite: quarter}}}}
      - *clear

siege:
  about: The defender holds the middle, and the attacker closes in from both short edges.
  provides: [two-players, defended]
  words:
    getaway: either short edge
  adds:
    setup:
      - {team: defender, say: "The defender deploys fully within {yellow} of the centre."}
      - {team: attacker, say: "The attacker deploys each model fully within {red} of either short edge, and YELLOW or more from every defender and every $token."}
    rules:
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_within: {distance: yellow, of: centre}}
      - {id: attacker-deploys, pieces: {kind: model, side: attacker}, fully_within: {distance: red, of: short-edges}}
      - &attackers-clear {id: attackers-clear-of-tokens, pieces: {kind: model, side: attacker}, at_least: {distance: yellow, from: {kind: token}}}
      - &standoff {id: attackers-keep-away, pieces: {kind: model, side: attacker}, at_least: {distance: yellow, from: rivals}}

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
    setup:
      - {choose: edge, say: "The attacker picks a short edge."}
      - {team: attacker, say: "The attacker deploys fully within {red} of {edge}, {yellow} or more from every $token."}
      - {team: defender, say: "The defender deploys anywhere fully in {half_at opposite edge}."}
    rules:
      - *attacker-on-edge
      - {id: defender-deploys, pieces: {kind: model, side: defender}, fully_in: {half_at: {opposite: edge}}}
      - *attackers-clear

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
    setup:
      - *keep-clear
      - {choose: edge, say: "Jack picks a long edge."}
      - {choose: end, say: "Jack picks a short edge."}
      - {team: jack, say: "Jack deploys fully within {yellow} of both {edge} and {end}."}
      - {team: king, say: "King deploys fully within YELLOW of both {opposite edge} and {end}."}
      - {team: ace, say: "Ace deploys fully within YELLOW of both {edge} and {opposite end}."}
    rules:
      - {id: jack-by-long-edge, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: edge}}
      - {id: jack-by-short-edge, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: end}}
      - {id: king-by-long-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: {opposite: edge}}}
      - {id: king-by-short-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: end}}
      - {id: ace-by-long-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: edge}}
      - {id: ace-by-short-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: {opposite: end}}}
      - *clear

triangle:
  about: Two teams start in the corners of one long edge, and the third at the middle of the other.
  provides: [three-players, even, home-edges]
  words:
    homes: "for Ace and King, the table edge within {yellow} of their own corner, on both sides; for Jack, {opposite edge} within YELLOW of its middle"
  adds:
    choices:
      edge: {by: ace, among: long-edges, called: Ace's long edge}
      end: {by: ace, among: short-edges, called: Ace's short edge}
    setup:
      - *keep-clear
      - {choose: edge, say: "Ace picks a long edge."}
      - {choose: end, say: "Ace picks a short edge."}
      - {team: ace, say: "Ace deploys fully within {yellow} of both {edge} and {end}."}
      - {team: king, say: "King deploys fully within YELLOW of both {edge} and {opposite end}."}
      - {team: jack, say: "Jack deploys touching {opposite edge}, fully within YELLOW of {midline end}."}
    rules:
      - {id: ace-by-long-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: edge}}
      - {id: ace-by-short-edge, pieces: {kind: model, side: ace}, fully_within: {distance: yellow, of: end}}
      - {id: king-by-long-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: edge}}
      - {id: king-by-short-edge, pieces: {kind: model, side: king}, fully_within: {distance: yellow, of: {opposite: end}}}
      - {id: jack-by-long-edge, pieces: {kind: model, side: jack}, touching: {opposite: edge}}
      - {id: jack-in-the-middle, pieces: {kind: model, side: jack}, fully_within: {distance: yellow, of: {midline: end}}}
      - *clear
