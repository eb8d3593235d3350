id: uplink
name: Uplink
game: vector.yaml
roles: [alpha, bravo]
control: alpha
roll_off: {die: d20, add: wip, of: leader, may_swap: true}
choices:
  edge: {by: bravo, among: edges}
  hvt: {by: bravo, secret: true, called: the data carrier, among_pieces: {kind: model, side: bravo}}
places:
  exclusion: {around: {midline: edge}, distance: 20}
  console-spots: [{point: [30, 60]}, {point: [90, 60]}]
setup:
  - {kind: antenna}
  - {kind: console, count: 2}
  - {team: alpha, only: {not: {tags: airborne}}}
  - {team: bravo}
  - {team: alpha, only: {tags: airborne}, reserve: true}
drop: [no-reserves]
rules:
  - {id: one-antenna, pieces: {kind: antenna}, count: {exactly: 1}}
  - {id: two-consoles, pieces: {kind: console}, count: {exactly: 2}}
  - {id: antenna-central, pieces: {kind: antenna}, centred: {distance: 0, of: centre}}
  - {id: consoles-fixed, pieces: {kind: console}, centred: {distance: 0, of: console-spots}}
  - {id: consoles-apart, pieces: {kind: console}, at_least: {distance: control, from: {kind: console}}}
  - {id: bravo-deploys, pieces: {side: bravo, not: {tags: infiltrator}}, fully_within: {distance: zone, of: edge}}
  - {id: bravo-infiltrates, pieces: {side: bravo, tags: infiltrator}, fully_in: {half_at: edge}}
  - {id: alpha-deploys, pieces: {side: alpha}, fully_within: {distance: zone, of: {opposite: edge}}}
  - {id: excluded, pieces: {kind: model}, outside: exclusion}
  - {id: heavy-share, pieces: {kind: heavy}, piece_share: {at_least: 40%}}
  - {id: tokens-clear, pieces: {kind: token}, at_least: {distance: 5, from: {kind: terrain}}}
briefing:
  reserves: Airborne troops land from round 2, outside {exclusion}.
  win: Hold the antenna with a specialist within {control}.
