# What is filled in where a user's own game file says nothing.

# The length, width and height that are assumed of terrain with this trait, in inches. The first that fits counts.
sizes:
  area: [6, 4, 3]
  walkway: [8, 2, 0.25]
  ladder: [1, 0.5, 3]
  solid: [4, 4, 3]
  crossable: [4, 1, 1]
  open: [8, 6, 0]

# The traits that come with a trait.
implied:
  area: [crossable, open]
  walkway: [crossable]
  ladder: [crossable]

# The colours that a measure may have by name.
colours:
  red: "#c1272d"
  orange: "#d9730d"
  yellow: "#c9a400"
  green: "#2e8540"
  blue: "#2262c6"
  purple: "#7a3fa8"
  brown: "#7b5230"
  grey: "#777777"
  black: "#000000"
