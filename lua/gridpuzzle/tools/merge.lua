-- Joins packs, such as the shards of one order, without copies, rotations or mirror images.
local clock = require "gridpuzzle.base.clock"
local lists = require "gridpuzzle.base.lists"
local new_duplicates = require "gridpuzzle.tools.duplicates"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.Dropped
---@field name string
---@field twin string The name of the level that was kept in its place.

local OPTIONS = options.with_limits { threads = search.THREADS }

---A level that has taken over the comments that stood alone round one that is dropped.
---@param kept gridpuzzle.Level|string
---@param dropped gridpuzzle.Level|string
---@return gridpuzzle.Level|string
local function with_asides(kept, dropped)
  if type(kept) == "string" or not (dropped.above or dropped.below) then return kept end
  local below = lists.copy(kept.below or {})
  lists.append(below, dropped.above or {})
  lists.append(below, dropped.below or {})
  return options.merged(kept, { below = below })
end

---@param under gridpuzzle.Rules
---@param levels gridpuzzle.Level[]
---@param given? gridpuzzle.SolverOptions
---@return gridpuzzle.Level[]? kept
---@return gridpuzzle.Dropped[]|string|nil dropped_or_message
---@return string[]? warnings
return function(under, levels, given)
  options.argument("merge", "the rules", under, rules.check)
  options.argument("merge", "the levels", levels, pack.check)
  local settings = options.check("merge", given, OPTIONS)
  local duplicates = new_duplicates(under, settings, false)
  local kept = {}
  local dropped = {}
  for index, level in ipairs(levels) do
    local puzzle, message = under:load(level)
    if not puzzle then return nil, message end
    local name = pack.name(level, index)
    local deadline = clock.deadline(settings.max_seconds)
    local original = duplicates:find_or_add(puzzle, puzzle:solve(settings), name, deadline)
    if original then
      dropped[#dropped + 1] = { name = name, twin = original }
      kept[#kept] = with_asides(kept[#kept], level)
    else
      kept[#kept + 1] = level
    end
  end
  return kept, dropped, rules.warnings(under)
end
