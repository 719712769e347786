-- A puzzle's graph of positions, for Graphviz.
local clock = require "gridpuzzle.base.clock"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local printable = require("gridpuzzle.base.text").printable
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"

local OPTIONS = search.with_options {}
local READABLE_POSITIONS = 10000

---@param text string
---@return string
local function quoted(text)
  local escaped = printable(text):gsub('[\\"]', "\\%0"):gsub("&", "&amp;")
  return '"' .. escaped:gsub("\n", "\\l"):gsub("\t", " ") .. '"'
end

---@param text string
---@param cost number?
---@return string
local function with_cost(text, cost) return cost and ("%s, cost %.14g"):format(text, cost) or text end

---@param distance number?
---@param cost number?
---@return string note
---@return string colour
local function caption(distance, cost)
  if distance == 0 then return "won", "palegreen" end
  if distance == math.huge then return "dead end", "mistyrose" end
  return distance and with_cost(distance .. " to go", cost) or "undecided", "white"
end

---A line of DOT, and the last position that it names.
---@class gridpuzzle.DotLine
---@field text string
---@field id integer

---@param lines gridpuzzle.DotLine[]
---@param all gridpuzzle.Map
---@param id integer
local function add_position(lines, all, id)
  local game = all.game
  local state = all:state(id)
  local distance, _, cost_left = all:proved_distance(id)
  local note, colour = caption(distance, cost_left)
  local label = quoted(game:draw(state) .. "\n" .. note .. "\n")
  local outline = id == 1 and ", peripheries=2" or ""
  local node = ("  %d [label=%s, fillcolor=%s%s];\n"):format(id, label, colour, outline)
  lines[#lines + 1] = { text = node, id = id }
  for _, move in ipairs(distance == 0 and {} or game:attempts(state)) do
    local reached = game:attempt(state, move)
    local target = reached ~= nil and all:find(reached)
    if target then
      local cost = game:cost(state, move)
      local style = distance and all:is_best(id, target, cost) and ", style=bold" or ""
      local name = with_cost(move, game.has_costs and cost or nil)
      local edge = ("  %d -> %d [label=%s%s];\n"):format(id, target, quoted(name), style)
      lines[#lines + 1] = { text = edge, id = target }
    end
  end
end

local HEAD = [[
digraph positions {
  label=%s;
  node [shape=box, style=filled, fontname="monospace"];
]]

---@param puzzle gridpuzzle.Puzzle
---@param given? gridpuzzle.SearchOptions
---@return string
---@return string? limit
---@return string[]? warnings
return function(puzzle, given)
  local settings = options.check("dot", given, OPTIONS)
  local game, from = puzzles.open("dot", puzzle, settings.from)
  local deadline = clock.deadline(settings.max_seconds)
  settings.max_states = settings.max_states or READABLE_POSITIONS
  local all <close> = map.audited(game, from, settings)
  local lines, drawn = {}, 0
  while drawn < all.count and (drawn == 0 or clock.now() < deadline) do
    drawn = drawn + 1
    add_position(lines, all, drawn)
  end
  local limit = drawn < all.count and "seconds" or all.limit
  local note = limit and (" (cut short by the limit on %s)"):format(limit) or ""
  local parts = { HEAD:format(quoted((puzzle.level.name or "") .. note)) }
  for _, line in ipairs(lines) do
    if line.id <= drawn then parts[#parts + 1] = line.text end
  end
  return table.concat(parts) .. "}\n", limit, all.warnings
end
