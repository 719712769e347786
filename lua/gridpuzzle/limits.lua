-- Every maximum of the library. Past one, input is refused before anything large is allocated.
return {
  input_bytes = 1 << 29,
  picture_side = 1024,

  snake_side = 30000,
  snake_list = 10000000, -- apples, walls or turns
  snake_seconds = 100000000000000,

  tiles_side = 8000,
  tiles_half = 255,
  tiles_cost = 100000000000, -- of one step
}
