# An unofficial force for classic Combat Zone, by Battlespace, seed 1.
format: 1
game: classic
name: Gutter Kings
budget: 100
groups:
  - name: Fangs
    figures:
      - {profile: Green, gear: [Leader, Medium Pistol]}
      - {profile: Green, count: 4, gear: [Sawn Off, Club, Molotov Cocktail]}
  - name: Blades
    figures:
      - {profile: Green, gear: [Sub-Leader, Light Pistol]}
      - {profile: Green, count: 4, gear: [Shotgun, Sword, Primitive Armour]}
# While this file is unedited, `battlespace force build` may replace it. Checksum: c7b6093b
