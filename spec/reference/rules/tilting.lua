-- Marbles, tilt and gadgets: all three tilt a board, and the first two have no gadget on it.
local grid = require "spec.reference.grid"

local ONE_WAY = { ["<"] = "L", [">"] = "R", ["^"] = "U", v = "D" }
local MIRRORS = {
  ["/"] = { R = "U", U = "R", L = "D", D = "L" },
  ["\\"] = { R = "D", D = "R", L = "U", U = "L" },
}

local function crack(row, col) return "crack" .. row .. "," .. col end

local function is_wall(char, row, col, heading, flags)
  return not char
    or char == "#"
    or ONE_WAY[char] and ONE_WAY[char] ~= heading
    or char == "D" and not flags.key
    or char == "x" and flags[crack(row, col)]
end

-- Rolls one marble all the way. False if that loses, or never ends.
local function roll(cells, state, index, heading, avoided)
  local marbles, flags, seen = state.marbles, state.flags, {}
  while true do
    local marble = marbles[index]
    local row, col = grid.beside(marble.row, marble.col, heading)
    local char = grid.at(cells, row, col)
    if is_wall(char, row, col, heading, flags) or grid.occupant(marbles, row, col) then
      return true
    end
    local is_portal = char:find "%d"
    if is_portal then
      row, col = grid.find(cells, char, row, col)
      if grid.occupant(marbles, row, col, index) then return true end
    end
    if cells[marble.row][marble.col] == "x" then flags[crack(marble.row, marble.col)] = 1 end
    if char == "*" or char == avoided or char == "O" and marble.kind == "B" then return false end
    if char == "O" then
      grid.put(marbles, index)
      return true
    end
    grid.put(marbles, index, row, col)
    if char == "~" then return true end
    if char == "k" then flags.key = 1 end
    if MIRRORS[char] then heading = MIRRORS[char][heading] end
    if is_portal or MIRRORS[char] then
      local moment = heading .. grid.key(marbles, flags)
      if seen[moment] then return false end
      seen[moment] = true
    end
  end
end

local function key(state) return grid.key(state.marbles, state.flags) end

-- To enter a cell of the character `avoided`, if given, loses.
return function(level, avoided)
  local cells, marbles = grid.read(level, function(char) return char:match "[RGB]" end)
  local function successors(from)
    local list, before = {}, key(from)
    for _, heading in ipairs(grid.HEADINGS) do
      local state, legal =
        { marbles = grid.copy(from.marbles), flags = grid.copy(from.flags) }, true
      for _, index in ipairs(grid.front_first(from.marbles, heading)) do
        legal = legal and roll(cells, state, index, heading, avoided)
      end
      if legal and key(state) ~= before then list[#list + 1] = { heading, state } end
    end
    return list
  end
  local function won(state)
    return not (grid.any_left(state.marbles, "R") or grid.any_left(state.marbles, "G"))
  end
  return { start = { marbles = marbles, flags = {} }, key = key, successors = successors, won = won }
end
