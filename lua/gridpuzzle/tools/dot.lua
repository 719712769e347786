-- A puzzle's graph of positions, for Graphviz.
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"

local OPTIONS = search.with_options {}
local READABLE_POSITIONS = 10000

---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('[\\"]', "\\%0"):gsub("&", "&amp;"):gsub("\n", "\\l"):gsub("%c", " ")
  return '"' .. escaped .. '"'
end

---@param distance number?
---@return string note
---@return string colour
local function caption(distance)
  if distance == 0 then return "won", "palegreen" end
  if distance == math.huge then return "dead end", "mistyrose" end
  return distance and distance .. " to go" or "undecided", "white"
end

---@param lines string[]
---@param game gridpuzzle.Game
---@param all gridpuzzle.Map
---@param id integer
local function add_position(lines, game, all, id)
  local state, distance = all:state(id), all:distance(id)
  local note, colour = caption(distance)
  local label = quoted(game:draw(state) .. "\n" .. note .. "\n")
  lines[#lines + 1] = ("  %d [label=%s, fillcolor=%s%s];"):format(
    id,
    label,
    colour,
    id == 1 and ", peripheries=2" or ""
  )
  for _, move in ipairs(distance == 0 and {} or game:attempts(state)) do
    local reached = game:attempt(state, move)
    local target = reached ~= nil and all:find(reached)
    if target then
      local is_best = distance and distance < math.huge and all:distance(target) == distance - 1
      lines[#lines + 1] = ("  %d -> %d [label=%s%s];"):format(
        id,
        target,
        quoted(move),
        is_best and ", style=bold" or ""
      )
    end
  end
end

---@param puzzle gridpuzzle.Puzzle
---@param given? gridpuzzle.SearchOptions
---@return string
---@return string? limit
return function(puzzle, given)
  local settings = options.check("dot", given, OPTIONS)
  local game, from = puzzles.open("dot", puzzle, settings.from)
  settings.max_states = settings.max_states or READABLE_POSITIONS
  local all <close> = map.new(game, from, settings)
  local title = (puzzle.level.name or "")
    .. (all.limit and (" (cut short by the limit on %s)"):format(all.limit) or "")
  local lines = {
    "digraph positions {",
    ("  label=%s;"):format(quoted(title)),
    '  node [shape=box, style=filled, fontname="monospace"];',
  }
  for id = 1, all.count do
    add_position(lines, game, all, id)
  end
  return table.concat(lines, "\n") .. "\n}\n", all.limit
end
