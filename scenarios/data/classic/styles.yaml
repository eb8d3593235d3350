# What `force build` draws from: our own taste, and no rule of the game. A number is a weight, and "" is nothing.
# A figure takes one draw from each list under its part. "A + B" is both. `group_points` is a usual group's share of the budget.
gang:
  names: [Rust Dogs, Sump Rats, Neon Saints, Gutter Kings, Ash Runners, Wire Jackals, Low Town Crew, Chrome Vipers]
  group_names: [Fangs, Blades, Spikes, Chains, Skulls, Sparks, Hooks, Ravens]
  group_points: 85
  chief: Gang Leader
  leader:
    - {Average: 2, Veteran: 4, Elite: 1}
    - {Heavy Pistol: 3, Autopistol: 3, Machine Pistol: 2, Auto Shotgun: 2, SMG: 2}
    - {Sword: 3, Axe: 1, Power Glove: 1, "": 3}
    - {Flak Jacket: 2, Primitive Armour: 2, "": 3}
  troop:
    - {Green: 3, Average: 5, Veteran: 1}
    - {Light Pistol: 2, Medium Pistol: 4, Heavy Pistol: 2, Shotgun: 4, Sawn Off: 2, Machine Pistol: 1, Bolt Action Rifle: 2}
    - {Knife: 3, Club: 3, Sword: 1, Knuckle Dusters: 1, "": 3}
    - {Molotov Cocktail: 1, Primitive Armour: 1, "": 5}
  specialist:
    - {Average: 3, Veteran: 2}
    - {Assault Rifle: 3, Auto Shotgun: 2, Flame Thrower + Fuel Canisters: 2, SAW: 1, XBow + Explosive Heads x2: 1, Machine Gun: 1, Medium Pistol + Power Tool: 1}
    - {Cyber-legs: 1, Cyber-arm: 1, First Aid Kit: 1, "": 5}
troopers:
  military: true
  names: [Harbour Security, Third Response Team, Sector Patrol, Rapid Strike Unit, Perimeter Guard, Night Watch]
  group_names: [Alpha, Bravo, Charlie, Delta, Echo, Foxtrot, Golf, Hotel]
  group_points: 175
  comms: 0.3  # the chance that a group has Comms Units
  leader:
    - {Average: 1, Veteran: 4, Elite: 2, Special Forces: 1}
    - {Assault Rifle: 3, MAX40 Assault Rifle: 2, Autopistol: 2, Assault Carbine: 2, Machine Pistol: 1}
    - {Flak Jacket: 3, Combat Suit: 2}
    - {Knife: 1, Smoke Grenade: 1, First Aid Kit: 1, "": 3}
  troop:
    - {Average: 5, Veteran: 3}
    - {Assault Rifle: 5, Assault Carbine: 3, Military Rifle: 2, SMG: 2, Machine Pistol: 1, Auto Shotgun: 1}
    - {Flak Jacket: 5, Ablative Armour: 2, Combat Suit: 1}
    - {Frag Grenade: 2, Knife: 1, Smoke Grenade: 1, "": 4}
  specialist:
    - {Average: 2, Veteran: 3}
    - {Machine Gun: 3, SAW: 3, Missile Launcher + HE Missile x3: 2, Grenade Launcher + Frag Grenade x3 + Light Pistol: 2, Sniper Rifle: 2, Recoilless Rifle: 1, Autocannon: 1, Flame Thrower + Fuel Canisters: 1, Medic + Med Kit + Medium Pistol: 1}
    - {Flak Jacket: 3, Combat Suit: 1}
# What any style falls back on when points are short.
cheap:
  leader: [Green + Sub-Leader + Knife, Green + Sub-Leader + Light Pistol, Green + Leader + Light Pistol, Green + Leader + Medium Pistol, Average + Leader + Medium Pistol]
  troop: [Green + Knife, Green + Light Pistol, Green + Medium Pistol, Average + Medium Pistol]
