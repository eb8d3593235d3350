# An unofficial force for classic Combat Zone, by Battlespace, seed 2.
format: 1
game: classic
name: Third Response Team
budget: 120
military: true
groups:
  - name: Alpha
    figures:
      - {profile: Elite, gear: [Leader, Autopistol, Flak Jacket, Comms Unit]}
      - {profile: Average, gear: [Assault Rifle, Flak Jacket, Frag Grenade, Comms Unit]}
      - {profile: Average, count: 2, gear: [Auto Shotgun, Ablative Armour, Comms Unit]}
