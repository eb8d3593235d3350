# What is fought over. Words: `token` is its kind, `any` names one of them, and `most` is more than half of them.

prize:
  about: One objective lies at the centre.
  provides: [objectives, one-token, centrepiece]
  names: [at the Crossroads, in the Square, at Ground Zero]
  words: {token: objective, any: the objective, most: the objective}
  adds:
    plans: [plaza, crossroads]
    setup:
      - {kind: objective, say: "Put one objective at the centre."}
    rules:
      - {id: objectives, pieces: {kind: objective}, count: {exactly: 1}}
      - {id: objective-at-centre, pieces: {kind: objective}, centred: {distance: centre, of: centre}}

scatter:
  about: Five objectives, one at the centre and one in each quarter.
  provides: [objectives, several-tokens, centrepiece]
  names: [in the Night Market, at the Crash Site, in the Scrapyard]
  words: {token: objective, any: an objective, most: 3 of the 5 objectives}
  adds:
    groups:
      middle: {called: central objective, among: {kind: objective}, nearest_centre: 1}
    setup:
      - {kind: objective, group: middle}
      - {kind: objective, count: 4, say: "Put five objectives where the map shows: one at the centre and one in each quarter, all fully within {green} of the centre, and {red} or more from each other and from every edge."}
    rules:
      - {id: objectives, pieces: {kind: objective}, count: {exactly: 5}}
      - {id: objective-at-centre, pieces: {group: middle}, centred: {distance: centre, of: centre}}
      - {id: objective-in-each-quarter, pieces: {kind: objective, not: {group: middle}}, spread: {over: quarters, by: fully}}
      - {id: objectives-apart, pieces: {kind: objective}, at_least: {distance: red, from: {kind: objective}}}
      - {id: objectives-near-centre, pieces: {kind: objective}, fully_within: {distance: green, of: centre}}
      - {id: objectives-off-the-edges, pieces: {kind: objective}, at_least: {distance: red, from: edges}}

front-line:
  about: Three objectives lie along the line between the teams.
  needs: front
  provides: [objectives, several-tokens, centrepiece]
  names: [on the Border, on the Strip, at the Tracks]
  words: {token: objective, any: an objective, most: 2 of the 3 objectives}
  adds:
    setup:
      - {kind: objective, count: 3, say: "Put three objectives where the map shows, within {reach} of {front} and {yellow} or more apart."}
    rules:
      - {id: objectives, pieces: {kind: objective}, count: {exactly: 3}}
      - {id: objectives-on-the-front, pieces: {kind: objective}, within: {distance: reach, of: front}}
      - {id: objectives-apart, pieces: {kind: objective}, at_least: {distance: yellow, from: {kind: objective}}}

freight:
  about: Three containers stand near the centre, each with an objective on top.
  needs: defended  # terrain does not move to even out the walks
  provides: [objectives, several-tokens, centrepiece]
  names: [at the Depot, in the Freight Yard, on Dock Nine]
  words: {token: objective, any: an objective, most: 2 of the 3 objectives}
  adds:
    no_more: [container]
    setup:
      - {kind: container, count: 3}
      - {kind: objective, count: 3, on_top_of: {kind: container}, say: "The three containers stand within {red} of the centre. Put an objective on top of each."}
    rules:
      - {id: containers, pieces: {kind: container}, count: {exactly: 3}}
      - {id: containers-near-centre, pieces: {kind: container}, within: {distance: red, of: centre}}
      - {id: objectives, pieces: {kind: objective}, count: {exactly: 3}}
      - {id: objectives-on-containers, pieces: {kind: objective}, on_top_of: {kind: container}}
      - {id: one-objective-a-container, pieces: {kind: objective}, one_on_each: true}
    briefing:
      rules:
        - Once play begins, a model that touches a container counts as touching and seeing any objective on top. It need not climb.

strongroom:
  about: A building at the centre has a terminal at each corner.
  provides: [terminals, several-tokens, centrepiece]
  names: [at the Bank, at the Data Fort, at the Exchange]
  words: {token: terminal, any: a terminal, most: 3 of the 4 terminals}
  adds:
    groups:
      strongroom: {called: strongroom, among: {kind: building}, nearest_centre: 1}
    setup:
      - {kind: building, group: strongroom}
      - {kind: terminal, count: 4, say: "The strongroom (here {strongroom}) stands at the centre. Put a terminal on the ground against each of its four corners."}
    rules:
      - {id: strongroom, pieces: {group: strongroom}, count: {exactly: 1}, advice: Put a small building at the centre.}
      - {id: strongroom-at-centre, pieces: {group: strongroom}, centred: {distance: centre, of: centre}}
      - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
      - {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
      - {id: terminals-at-corners, pieces: {kind: terminal}, at_corners_of: {group: strongroom}}
    briefing:
      rules:
        - The strongroom is sealed, so no model may be inside it. A model on its roof never counts as within any distance of a terminal.

mast:
  about: One terminal stands on the roof of a building at the centre.
  provides: [terminals, one-token, centrepiece]
  names: [at the Radio Mast, on the Rooftop, at the Uplink]
  words: {token: terminal, any: the terminal, most: the terminal}
  adds:
    groups:
      tower: {called: tower, among: {kind: building}, nearest_centre: 1}
    setup:
      - {kind: building, group: tower}
      - {kind: terminal, on_top_of: {group: tower}, say: "The tower (here {tower}) stands at the centre. Put a terminal in the middle of its roof. No model may start on or in it."}
    rules:
      - {id: tower, pieces: {group: tower}, count: {exactly: 1}, advice: Put a small building at the centre.}
      - {id: tower-at-centre, pieces: {group: tower}, centred: {distance: centre, of: centre}}
      - {id: terminals, pieces: {kind: terminal}, count: {exactly: 1}}
      - {id: terminal-on-roof, pieces: {kind: terminal}, on_top_of: {group: tower}}
      - {id: terminal-at-middle, pieces: {kind: terminal}, centred: {distance: centre, of: {group: tower}}}
      - {id: models-off-the-tower, pieces: {kind: model, on_or_in: {group: tower}}, count: {exactly: 0}}
    briefing:
      rules:
        - Any wall of the tower can be climbed, by the core rules. Once play begins, only a model on its roof counts as within any distance of the terminal.

relays:
  about: Three terminals stand well apart, round the centre.
  provides: [terminals, several-tokens]
  names: [in the Dead Zone, on the Grid, in Old Town]
  words: {token: terminal, any: a terminal, most: 2 of the 3 terminals}
  adds:
    setup:
      - {kind: terminal, count: 3, say: "Put three terminals on the ground where the map shows, within {yellow} of the centre and YELLOW or more apart."}
    rules:
      - {id: terminals, pieces: {kind: terminal}, count: {exactly: 3}}
      - &on-ground {id: terminals-on-ground, pieces: {kind: terminal}, on_top_of: ground}
      - {id: terminals-near-centre, pieces: {kind: terminal}, within: {distance: yellow, of: centre}}
      - &apart {id: terminals-apart, pieces: {kind: terminal}, at_least: {distance: yellow, from: {kind: terminal}}}

substations:
  about: Four terminals, one in each quarter.
  needs: two-players  # a third team would start on top of one
  provides: [terminals, several-tokens]
  names: [at the Power Plant, in the Projects, under the Overpass]
  words: {token: terminal, any: a terminal, most: 3 of the 4 terminals}
  adds:
    setup:
      - {kind: terminal, count: 4, say: "Put four terminals on the ground where the map shows: one in each quarter, fully within {green} of the centre, {yellow} or more apart and {red} or more from every edge."}
    rules:
      - {id: terminals, pieces: {kind: terminal}, count: {exactly: 4}}
      - *on-ground
      - {id: terminal-in-each-quarter, pieces: {kind: terminal}, spread: {over: quarters, by: fully}}
      - {id: terminals-near-centre, pieces: {kind: terminal}, fully_within: {distance: green, of: centre}}
      - *apart
      - {id: terminals-off-the-edges, pieces: {kind: terminal}, at_least: {distance: red, from: edges}}
