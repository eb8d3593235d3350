format: 1
game: classic
name: Dock Watch
budget: 200
costs: {Riot Shield: 4}
groups:
  - name: Alpha
    figures:
      - {profile: Veteran, gear: [Leader, Assault Rifle, Flak Jacket]}
      - {profile: Average, count: 3, gear: [Shotgun, Knife]}
      - {profile: Average, name: Door man, gear: [Heavy Pistol, Riot Shield, Frag Grenade x2]}
