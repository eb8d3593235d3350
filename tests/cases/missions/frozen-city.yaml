# A game of wizards who loot a ruined city.
id: frozen-city
name: The Frozen City
board: [36, 36]
measures: {base: 25mm}
models: 10
ranks: {wizard: 1, apprentice: 1, soldier: rest}
kinds:
  ruin: {traits: [solid], size: [5, 4], height: 4, floors: [2.5], owned: 12}
  tomb: {traits: [solid], size: [6, 6], height: 4, drawn: building, owned: 1}
  rubble: {traits: [area], size: [4, 3], height: 1}
  treasure: {traits: [token]}
