id: the-hoard
name: The Hoard
game: rimefall.yaml
summary: Five treasures lie in the frozen city.
roles: [first, second]
control: first
roll_off: {die: d20, add: will, of: leader}
choices:
  edge: {by: first, among: edges}
setup:
  - {kind: treasure, group: prize, say: Put one treasure at the centre.}
  - {kind: treasure, count: 4, by: [first, second], say: Take turns to place four more.}
  - {choose: edge}
  - {team: first}
  - {team: second}
groups:
  prize: {called: the central treasure, among: {kind: treasure}, nearest_centre: 1}
rules:
  - {id: five, pieces: {kind: treasure}, count: {exactly: 5}}
  - {id: prize-central, pieces: {group: prize}, centred: {distance: 0.5, of: centre}}
  - {id: off-edges, pieces: {kind: treasure}, at_least: {distance: 9, from: edges}}
  - {id: apart, pieces: {kind: treasure}, at_least: {distance: move, from: {kind: treasure}}}
  - {id: first-deploys, pieces: {side: first}, fully_within: {distance: 6, of: edge}}
  - {id: second-deploys, pieces: {side: second}, fully_within: {distance: 6, of: {opposite: edge}}}
  - {id: pupil-near, pieces: {side: first, tags: pupil}, within: {distance: 3, of: {side: first, tags: mage}}}
  - {id: crowded, table_share: {at_least: 15%}}
  - {id: no-plaza, largest_gap: 10}
terrain_rules:
  snowdrift: Snowdrifts halve movement.
briefing:
  rules: A model carrying treasure moves half of {move}.
  win: Whoever carries more of the {count treasure} treasures off {edge} or {opposite edge} wins. A band flees after losing {over-half of first points}.
