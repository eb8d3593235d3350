# The words that a spreadsheet may use, each with the key that it stands for. A key's own name always serves too.

# Columns of a table or a kit. Each serves where the pieces have that key, or the key that it is a part of.
piece-columns: {
  type: kind, team: side, role: side, tag: tags, keywords: tags, "on": on_top_of, rotation: angle,
  qty: count, quantity: count, cost: eb, label: name, w: width,
  at-x: x, at-y: "y", size-x: length, size-y: depth, h: height, l: length,
  from-west: west, from-west-edge: west, from-east: east, from-east-edge: east,
  from-south: south, from-south-edge: south, from-north: north, from-north-edge: north,
  doors: facing, center: at, centre: at, position: at, points: eb, note: notes, comment: notes}

# Labels of the rows above its headings.
piece-labels: {
  mission: scenario, board-size: board, table-size: board, unit: units, note: notes,
  kit: name, kit-name: name, name: title, points: eb}

# Every column of a team, but for the skills.
team-columns: {
  name: name, rank: rank, eb: eb, base: base, keywords: keywords, count: count, notes: notes, team: team,
  street-cred: street-cred, team-name: team, model: name, model-name: name, type: rank, role: rank,
  cost: eb, eb-cost: eb, points: eb, pts: eb, base-size: base, keyword: keywords, tags: keywords,
  qty: count, quantity: count, free: free, gear: gear, gear-cost: gear, rewards: rewards}

# Words that add nothing to a heading, as in "X position".
fillers: [piece, model, pos, position, coord, coordinate, in, of, the, total, owned]

# Labels of rows that are passed over as titles.
about-the-file: [date, author, by, player, club, event, created, exported, generated, source, table, round, game, version, sep]
