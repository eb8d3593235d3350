# A garrison that starts indoors, and a reserve that is limited in points.
id: siege
name: Siege
game: generic
roles: [attacker, defender]
groups: {keep: {called: keep, among: {kind: building}, nearest_centre: 1}}
drop: no-reserves
places:
  north: {outline: [[0, 50%], [100%, 50%], [100%, 100%], [0, 100%]]}
setup:
  - {kind: building, group: keep}
  - {team: defender, count: 2, inside: {group: keep}}
  - {team: attacker, count: 2, reserve: true}
rules:
  - {id: keep, pieces: {group: keep}, centred: {distance: 0, of: centre}}
  - {id: garrison, pieces: {side: defender, in: {group: keep}}, count: {exactly: 2}}
  - {id: def, pieces: {side: defender}, within: {distance: 5, of: {group: keep}}}
  - {id: att, pieces: {side: attacker}, fully_within: {distance: 4, of: edges}}
  - {id: res, pieces: {side: attacker, deployed: false}, points: {at_most: 35}}
  - {id: cover, pieces: {kind: container, in: north}, count: {at_least: 3}}
  - {id: band, pieces: {side: attacker}, outside: {around: {point: [0, 0]}, distance: 12}}
