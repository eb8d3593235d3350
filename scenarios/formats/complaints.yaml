# What a message says after the key's name, for each of pydantic's types of error.

expected:
  dict_type: "keys with values, such as {yellow: 7}"
  model_type: "keys with values, in the form {key: value, key: value}"
  tuple_type: a list, in square brackets or with a dash before each line
  bool_type: true or false
  bool_parsing: true or false
  int_type: a whole number
  int_parsing: a whole number
  int_from_float: a whole number
  float_type: a number
  float_parsing: a number
  finite_number: a finite number

# The braces take the error's context.
limits:
  too_short: "list at least {min_length}"
  too_long: "list at most {max_length:,}, which is the limit"
  greater_than_equal: "it must be {ge:g} or more"
  less_than_equal: "it must be {le:g} or less"
