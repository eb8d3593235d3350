# A battle down the length of a tall table, with a vanguard that is limited in points.
id: hold-the-ford
name: Hold the Ford
game: generic
roles: [black-company, white-company]
board: [30, 44]
places:
  camp: {outline: [[0, 0], [100%, 0], [100%, 8], [0, 8]]}
  picket-line: {outline: [[0, 11], [100%, 11], [100%, 15], [0, 15]]}
  south: {outline: [[0, 0], [100%, 0], [100%, 50%], [0, 50%]]}
  ford: {outline: [[10, 19], [20, 19], [20, 25], [10, 25]]}
setup: [{kind: objective, count: 3}]
rules:
  - id: objectives
    pieces: {kind: objective}
    split:
      - {share: 1, centre_in: ford}
      - {share: 1, fully_in: south}
      - {share: 1, fully_in: {opposite: south}}
  - {id: apart, pieces: {kind: objective}, at_least: {distance: 8, from: {kind: objective}}}
  - {id: ford-clear, pieces: {kind: solid}, outside: ford}
  - {id: black-deploys, pieces: {kind: model, side: black-company}, fully_in: [camp, picket-line]}
  - {id: white-deploys, pieces: {kind: model, side: white-company}, fully_in: {opposite: camp}}
  - {id: pickets, pieces: {kind: model, side: black-company, in: picket-line}, points: {at_least: 45, at_most: 50}}
  - {id: pickets-apart, pieces: {kind: model, in: picket-line}, at_least: {distance: 6, from: {kind: model, in: picket-line}}}
briefing:
  win: Score each objective that you hold, and one more if no enemy stands in {ford}. Burning {opposite camp} wins at once.
