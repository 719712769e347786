-- Every maximum of the library. Past one, input is refused before anything large is allocated.
return {
  input_bytes = 1 << 29,
  line_bytes = 1 << 20, -- in a pack
  picture_side = 1024,
  threads = 16,

  pieces = 255,
  kinds = 64,
  cell_characters = 127,
  level_flags = 64, -- bits; a counter takes as many as its highest value has
  own_flags = 8, -- of one cell
  flags = 1024, -- of the level and all its cells
  counter = 255,
  rule_cases = 4096, -- combinations of values of the flags that one rule reads

  snake_side = 30000,
  snake_list = 10000000, -- apples, walls or turns
  snake_seconds = 100000000000000,

  tiles_side = 8000,
  tiles_half = 255,
  tiles_cost = 100000000000, -- of one step
}
