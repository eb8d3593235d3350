name: Zoners
street_cred: 3
models:
  - {name: Zoë, rank: leader, eb: 30, base: 32mm, keywords: [Zoner], skills: {influence: 2, tech: 1}}
  - {name: Razor, eb: 20, skills: {influence: 1, melee: 2}}
  - {name: Ganger, rank: gonk, eb: 5, count: 3}
