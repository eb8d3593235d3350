game: classic
budget: 200
costs: {Knife: 2}
groups:
  - name: Alpha
    figures:
      - {profile: Veteran, name: Sarge, gear: [Leader, Assault Rifle, Flak Jacket]}
      - {profile: Average, count: 3, gear: "Shotgun, Knife x2"}
