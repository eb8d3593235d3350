id: vector
name: Vector Ops
units: cm
board: [120, 120]
measures:
  base: 25mm
  token: 40mm
  zone: {length: 30, called: Deployment depth}
  control: {length: 20, called: Zone of Control, colour: blue}
traits: [heavy, light]
kinds:
  hab block: {traits: [solid, heavy], size: [20, 15], height: 8, drawn: building, owned: 6}
  cargo pod: {traits: [solid, heavy], size: [12, 6], height: 6, drawn: container}
  barricade: {traits: [crossable, light], size: [8, 1], height: 2.5, owned: 10}
  planter: {traits: [area, light], diameter: 8, height: 5, drawn: trees, owned: 3}
  gantry: {traits: [walkway], owned: 2}
  ladder: {traits: [ladder], owned: 4}
  console: {traits: [token], drawn: square}
  antenna: {traits: [token], diameter: 5.5, drawn: triangle}
dice: [d20]
skills: [wip]
models: 10
ranks: {lieutenant: 1, specialist: 3}
points: 300
