-- Copy this to write any puzzle at all. docs/define.md explains every field.
-- As it stands, @ walks along a row to its end. Every function must be pure.
local gp = require "gridpuzzle"

return gp.define {
  -- What the other functions get as `level`; or nil, a message, a row and a column.
  -- parse = function(level) return level end,

  -- The first state: numbers, strings, booleans, and tables of those.
  start = function(level)
    local _, col = level:find "@"
    if not col then return nil, "there is no @" end
    return { col = col }
  end,

  -- The moves to try, as strings. It is given the state and the level.
  moves = function() return { "L", "R" } end,

  -- The next state, or nil and why not. `state` is a copy, so change it freely.
  apply = function(state, move, level)
    state.col = state.col + (move == "R" and 1 or -1)
    if not level:at(1, state.col) then return nil, "the row ends here" end
    return state
  end,

  won = function(state, level) return state.col == level.width end,

  -- A picture of the state, and how a page shows its characters.
  draw = function(state, level)
    local row = ("."):rep(level.width - 1) .. "x"
    return row:sub(1, state.col - 1) .. "@" .. row:sub(state.col + 1)
  end,
  looks = { ["@"] = { name = "you", shape = "player" }, x = { name = "end", shape = "flag" } },
  goal = "Walk to the end of the row.",

  -- cost = function(state, move, level) return 1 end,
  -- heuristic = function(state, level) return level.width - state.col end,
  -- random_level = function(random, order) return "@" .. ("."):rep(random(9)) end,
}
