id: rgb-wtf
name: RGB WTF
game: combat-zone
source: Outgunned & Overboard
summary: Three teams shove containers across a bare table.
roles: [champ, contender, underdog]
control: champ
choices:
  edge: {by: champ, among: short-edges, called: the starting edge}
no_more: terrain
setup:
  - {kind: container, side: champ}
  - {kind: container, side: contender}
  - {kind: container, side: underdog}
  - {team: champ, reserve: true}
  - {team: contender, reserve: true}
  - {team: underdog, reserve: true}
notes: Keep two or more spare containers at hand; players add them during the game.
drop: no-reserves
rules:
  - {id: containers, pieces: {kind: container, deployed: true}, count: {exactly: 3}}
  - {id: backs-on-edge, pieces: {kind: container}, touching: edge}
  - {id: doors-face-across, pieces: {kind: container}, facing: {away_from: edge}}
  - id: no-other-terrain
    pieces: {kind: terrain, deployed: true, not: {kind: container}}
    flag: must come off the table, which has containers alone
  - id: teams
    severity: warning
    pieces: {kind: model}
    count: {at_least: 1, per: side}
    advice: "List its models with reserve: true."
  - {id: all-in-reserve, pieces: {kind: model}, starts: in-reserve}
  - id: no-animals
    pieces: {kind: model, tags: animal}
    flag: may not play, as the Animal keyword is banned (Animals is allowed)
