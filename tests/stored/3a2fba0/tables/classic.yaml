# Classic Firefight: an unofficial setup for Classic Combat Zone, by Battlespace.
# The sizes of bases and terrain are assumed. Hold your own to a tape.
format: 1
scenario: classic-firefight
units: cm
board: [120, 90]
seed: 1
choices: {edge: north}
forces:
  attacker: {name: Third Response Team, budget: 100, military: true}
  defender: {name: Ash Runners, budget: 100}
pieces:
  - {id: b1, kind: building, tags: [impregnable-door], at: [29, 64.1], size: [20, 15], height: 10}
  - {id: b2, kind: building, tags: [strong-door], at: [54.5, 67], size: [10, 15], height: 6, angle: 270}
  - {id: b3, kind: building, tags: [impregnable-door], at: [77.1, 67], size: [10, 15], height: 6, angle: 270}
  - {id: b4, kind: building, tags: [impregnable-door], at: [29, 41.5], size: [20, 15], height: 10}
  - {id: r1, kind: corner, at: [57, 34], size: [10, 10], height: 11, floors: [6], angle: 90}
  - {id: r2, kind: corner, at: [47, 55], size: [10, 10], height: 11, floors: [6], angle: 270}
  - {id: r3, kind: corner, at: [72, 34], size: [10, 10], height: 11, floors: [6], angle: 90}
  - {id: r4, kind: corner, at: [80, 45], size: [10, 10], height: 7.5}
  - {id: r5, kind: corner, at: [62, 27], size: [10, 10], height: 7.5, angle: 270}
  - {id: r6, kind: corner, at: [73, 11], size: [10, 10], height: 7.5, angle: 90}
  - {id: w1, kind: barrier, at: [41, 81], size: [12, 2], height: 4}
  - {id: w2, kind: barrier, at: [106, 61], size: [12, 2], height: 4, angle: 90}
  - {id: w3, kind: barrier, at: [12, 43], size: [12, 2], height: 4, angle: 90}
  - {id: w4, kind: barrier, at: [99, 56], size: [12, 2], height: 4, angle: 90}
  - {id: w5, kind: barrier, at: [17, 21], size: [12, 2], height: 4, angle: 90}
  - {id: w6, kind: barrier, at: [45, 21], size: [12, 2], height: 4, angle: 90}
  - {id: w7, kind: barrier, at: [81, 20], size: [12, 2], height: 4, angle: 90}
  - {id: x1, kind: obstacle, at: [11.8, 32], size: [10, 1.5], height: 2, angle: 90}
  - {id: x2, kind: obstacle, at: [11, 15.8], size: [10, 1.5], height: 2}
  - {id: x3, kind: obstacle, at: [39, 26.3], size: [10, 1.5], height: 2}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [47, 4], diameter: 2.5, group: Alpha, profile: Veteran, gear: [Leader, Assault Rifle, Combat Suit]}
  - {id: a2, kind: model, side: attacker, at: [39, 11], diameter: 2.5, group: Alpha, profile: Veteran, gear: [Auto Shotgun, Ablative Armour]}
  - {id: a3, kind: model, side: attacker, at: [33, 6], diameter: 2.5, group: Alpha, profile: Average, gear: [Grenade Launcher, Frag Grenade x3, Light Pistol, Flak Jacket]}
  - {id: d1, kind: model, side: defender, at: [100, 77], diameter: 2.5, group: Fangs, profile: Green, gear: [Sub-Leader, Light Pistol]}
  - {id: d2, kind: model, side: defender, at: [104, 88], diameter: 2.5, group: Fangs, profile: Green, gear: [Shotgun, Knife, Primitive Armour]}
  - {id: d3, kind: model, side: defender, at: [107, 86], diameter: 2.5, group: Fangs, profile: Green, gear: [Shotgun, Knife, Primitive Armour]}
  - {id: d4, kind: model, side: defender, at: [98, 88], diameter: 2.5, group: Fangs, profile: Green, gear: [Bolt Action Rifle, Knife, Molotov Cocktail]}
  - {id: d5, kind: model, side: defender, at: [89, 77.5], diameter: 2.5, group: Fangs, profile: Green, gear: [Bolt Action Rifle, Knife, Molotov Cocktail]}
  - {id: d6, kind: model, side: defender, tags: [leader], at: [59, 85], diameter: 2.5, group: Blades, profile: Average, gear: [Leader, Machine Pistol]}
  - {id: d7, kind: model, side: defender, at: [59, 82], diameter: 2.5, group: Blades, profile: Green, gear: [Sawn Off, Knife]}
  - {id: d8, kind: model, side: defender, at: [65, 88], diameter: 2.5, group: Blades, profile: Green, gear: [Bolt Action Rifle, Club]}
  - {id: d9, kind: model, side: defender, at: [58, 88], diameter: 2.5, group: Blades, profile: Green, gear: [Bolt Action Rifle, Club]}
streets:
  - {from: [0, 30.48], to: [80.01, 30.48], width: 7.62}
  - {from: [39.37, 58.42], to: [119.9896, 58.42], width: 7.62}
  - {from: [76.2, 0], to: [76.2, 62.0014], width: 7.62}
  - {from: [43.18, 26.67], to: [43.18, 89.9922], width: 7.62}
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
  walkway-length: 20
  walkway-width: 5
  ladder-length: 2.5
  ladder-width: 1
  area-length: 15
  area-width: 10
  eye: 3.2
  building-height: 10
  container-height: 6
  corner-height: 7.5
  barrier-height: 4
  obstacle-height: 2
  walkway-height: 0.5
  ladder-height: 7.5
  area-height: 7.5
  hold: 15
options: {effort: 0, board: [120, 90], kit: classic, density: light, points: 100}
