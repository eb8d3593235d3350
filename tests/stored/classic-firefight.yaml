# Classic Firefight: an unofficial setup for Classic Combat Zone, by Battlespace.
# The sizes of bases and terrain are assumed. Hold your own to a tape.
format: 1
scenario: classic-firefight
units: cm
board: [120, 90]
seed: 1
choices: {edge: north}
forces:
  attacker: {name: Third Response Team, budget: 80, military: true}
  defender: {name: Ash Runners, budget: 80}
pieces:
  - {id: b1, kind: building, tags: [impregnable-door], at: [53.41874, 68.06438], size: [10, 15], angle: 180}
  - {id: b2, kind: building, tags: [strong-door], at: [110.4, 67.8], size: [10, 15]}
  - {id: b3, kind: building, tags: [impregnable-door], at: [18.1, 45], size: [15, 15], angle: 90}
  - {id: b4, kind: building, tags: [impregnable-door], at: [33.1, 45], size: [15, 15], angle: 90}
  - {id: r1, kind: corner, at: [26.7, 29.8], size: [10, 10], angle: 270}
  - {id: r2, kind: corner, at: [39.4, 11.4], size: [10, 10], angle: 90}
  - {id: r3, kind: corner, at: [60.96, 9.525], size: [10, 10]}
  - {id: r4, kind: corner, at: [88.9, 17.1], size: [10, 10], angle: 180}
  - {id: r5, kind: corner, at: [97.8, 7], size: [10, 10]}
  - {id: r6, kind: corner, at: [116.2, 19.7], size: [10, 10], angle: 180}
  - {id: w1, kind: barrier, at: [12.3, 79], size: [12, 2], angle: 90}
  - {id: w2, kind: barrier, at: [42.19448, 81.64576], size: [12, 2]}
  - {id: w3, kind: barrier, at: [77.1, 79.1], size: [12, 2]}
  - {id: w4, kind: barrier, at: [86.1, 68.9], size: [12, 2], angle: 90}
  - {id: w5, kind: barrier, at: [63.1, 35.8], size: [12, 2], angle: 90}
  - {id: w6, kind: barrier, at: [84.8, 46], size: [12, 2]}
  - {id: w7, kind: barrier, at: [103.9, 46.7], size: [12, 2], angle: 90}
  - {id: w8, kind: barrier, at: [77.1, 28.3], size: [12, 2]}
  - {id: x1, kind: obstacle, at: [85.8, 57.9], size: [10, 1.5], angle: 90}
  - {id: x2, kind: obstacle, at: [90.1, 40], size: [10, 1.5], angle: 90}
  - {id: x3, kind: obstacle, at: [109.9, 41.5], size: [10, 1.5]}
  - {id: x4, kind: obstacle, at: [12, 12], size: [10, 1.5], angle: 90}
  - {id: x5, kind: obstacle, at: [49.5, 29.3], size: [10, 1.5]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [84.5, 10.8], diameter: 2.5, group: Alpha, profile: Veteran, gear: [Leader, Machine Pistol, Flak Jacket]}
  - {id: a2, kind: model, side: attacker, at: [67.31, 8.255], diameter: 2.5, group: Alpha, profile: Average, gear: [Autocannon, Flak Jacket]}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [49.5, 77.5], diameter: 2.5, group: Fangs, profile: Average, gear: [Leader, Heavy Pistol, Primitive Armour]}
  - {id: d2, kind: model, side: defender, at: [50.2, 83.8], diameter: 2.5, group: Fangs, profile: Green, gear: [Bolt Action Rifle, Knife, Molotov Cocktail]}
  - {id: d3, kind: model, side: defender, at: [40.64, 79.375], diameter: 2.5, group: Fangs, profile: Green, gear: [Bolt Action Rifle, Knife, Molotov Cocktail]}
  - {id: d4, kind: model, side: defender, at: [43.2, 85.7], diameter: 2.5, group: Fangs, profile: Green, gear: [Bolt Action Rifle, Knife, Molotov Cocktail]}
  - {id: d5, kind: model, side: defender, at: [56.515, 76.835], diameter: 2.5, group: Fangs, profile: Average, gear: [Assault Rifle]}
streets:
  - {from: [40.64, 45.085], to: [78.74, 45.085], width: 30.48}
  - {from: [0, 33.655], to: [59.69, 33.655], width: 7.62}
  - {from: [59.69, 56.515], to: [119.9896, 56.515], width: 7.62}
  - {from: [74.93, 0], to: [74.93, 45.085], width: 7.62}
  - {from: [44.45, 45.085], to: [44.45, 89.9922], width: 7.62}
measures:
  deployment: 15
  leader: 15
  sub-leader: 10
  cyber-ears: 20
  group-spacing: 28
  cover: 7.5
  base: 2.5
  large-base: 4
  token: 2.5
  lane: 3.5
  building-length: 20
  building-width: 15
  container-length: 12
  container-width: 6
  corner-leg: 10
  corner-thickness: 0.6
  barrier-length: 12
  barrier-width: 2
  obstacle-length: 10
  obstacle-width: 1.5
  hold: 15
options: {board: [120, 90], kit: classic, density: light, effort: 1, points: 80}
