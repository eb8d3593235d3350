id: rimefall
name: Rimefall
publisher: Kitchen Table Press
board: [3ft, 3ft]
measures: {base: 25mm, token: 25mm, move: 6}
traits: [rough]
kinds:
  ruin: {traits: [solid], wall: 0.4, size: [5, 4], height: 4, floors: [2.5]}
  tower: {traits: [solid], diameter: 4, height: 7, owned: 2}
  crypt: {traits: [solid], size: [5, 3], height: 2.5, owned: 3}
  statue: {traits: [solid], diameter: 1.5, height: 3, owned: 6}
  low wall: {traits: [crossable], size: [4, 0.5], height: 1}
  snowdrift: {traits: [area, rough], size: [5, 3], height: 0.5, owned: 3}
  frozen pond: {traits: [open], diameter: 5, owned: 1}
  treasure: {traits: [token]}
dice: [d20]
skills: [will, fight]
models: 10
ranks: {mage: 1, pupil: 1, hireling: rest}
points: 400
