-- Works out, a slice at a time, whether and how a level can be won from where its player stands.
local costs = require "gridpuzzle.engine.costs"
local merged = require("gridpuzzle.base.options").merged
local outlook = require "gridpuzzle.page.outlook"
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"
local shortcuts = require "gridpuzzle.engine.audit.shortcuts"

---The best way on that is known from one position. That of a won position has no move.
---@class gridpuzzle.Way
---@field move? string
---@field next? gridpuzzle.Way
---@field cost number Of the whole way.
---@field shortest? boolean

---@class gridpuzzle.Inquiry
---@field path string The moves that lead to its position.
---@field state any
---@field stage integer
---@field search? gridpuzzle.Search
---@field verdict gridpuzzle.Outlook It holds while no way is known.

---@class gridpuzzle.Adviser
---@field limits gridpuzzle.SolverOptions
---@field level any The id of the level that it is working on.
---@field game gridpuzzle.Game
---@field ways table<string, gridpuzzle.Way> By key.
---@field inquiry? gridpuzzle.Inquiry
local Adviser = {}
Adviser.__index = Adviser

local SLICE = 0.01
local USUAL_LIMITS = { max_seconds = 20, max_memory = 256 << 20 }
-- Most positions are proved in a moment. For the others, any solution is better than a wait.
local STAGES = { { max_seconds = 0.3 }, { any = true }, {} }

---@param limits gridpuzzle.SolverOptions
---@return gridpuzzle.Adviser
function Adviser.new(limits) return setmetatable({ limits = limits }, Adviser) end

---Frees any search that is running.
function Adviser:close()
  if self.inquiry and self.inquiry.search then self.inquiry.search:close() end
  self.inquiry = nil
end

---The states along legal moves.
---@param game gridpuzzle.Game
---@param from any
---@param moves string[]
---@return any[] states The first is `from`.
local function states_along(game, from, moves)
  local states = { from }
  for index, move in ipairs(moves) do
    local reached, reason = game:apply(states[index], move)
    if reached == nil then error(("live: move %d is illegal: %s"):format(index, reason), 0) end
    states[index + 1] = reached
  end
  return states
end

---Keeps a solution for each position on it, unless one as good is known. A player who follows hints
---thus never goes round in a circle.
---@param from any
---@param found? { moves: string[]?, shortest: boolean? }
function Adviser:learn(from, found)
  if not found or not found.moves then return end
  local game = self.game
  local states = states_along(game, from, found.moves)
  local way = { cost = 0, shortest = true }
  for index = #found.moves, 1, -1 do
    local move = found.moves[index]
    local key = game:key(states[index])
    local known = self.ways[key]
    way = { move = move, next = way, cost = way.cost + game:cost(states[index], move) }
    if known and not costs.is_less(way.cost, known.cost) then way = known end
    way.shortest = way.shortest or found.shortest
    self.ways[key] = way
  end
end

---@param level any
---@param puzzle gridpuzzle.Puzzle
---@param known? gridpuzzle.Outlook Of the start.
function Adviser:turn_to(level, puzzle, known)
  local game = puzzles.open("live", puzzle)
  self:close()
  self.level = nil
  self.game = game
  self.ways = {}
  if known and known.moves then shortcuts.check_path(game, game.start, known.moves) end
  self:learn(game.start, known)
  self:learn(game.start, outlook.intended(puzzle))
  self.level = level
end

---@param inquiry gridpuzzle.Inquiry
---@return gridpuzzle.Outlook
function Adviser:outlook_of(inquiry)
  local way = self.ways[self.game:key(inquiry.state)]
  local is_over = not STAGES[inquiry.stage]
  if not way then
    inquiry.verdict.done = is_over or inquiry.verdict.status ~= "unknown"
    return inquiry.verdict
  end
  local best = { status = "solved", moves = {}, shortest = way.shortest }
  best.cost = self.game.has_costs and way.cost or nil
  best.done = is_over or way.shortest
  while way and way.move do
    table.insert(best.moves, way.move)
    way = way.next
  end
  return best
end

---@param inquiry gridpuzzle.Inquiry
---@param has_way boolean
function Adviser:work(inquiry, has_way)
  if has_way and STAGES[inquiry.stage].any then inquiry.stage = inquiry.stage + 1 end
  -- The search is taken out meanwhile, since one that a rule's error cuts short cannot go on.
  local running = inquiry.search
    or search.new(
      self.game,
      inquiry.state,
      merged(USUAL_LIMITS, self.limits, STAGES[inquiry.stage])
    )
  inquiry.search = nil
  local result = running:run(SLICE)
  if not result then
    inquiry.search = running
    return
  end
  inquiry.verdict = outlook.of_result(result)
  -- A search for any solution that fails has tried the exact way too.
  local is_beyond_reach = STAGES[inquiry.stage].any and not inquiry.verdict.moves
  inquiry.stage = is_beyond_reach and #STAGES + 1 or inquiry.stage + 1
  self:learn(inquiry.state, inquiry.verdict)
end

---Works for one slice on the position that these moves lead to, and tells what is known of it.
---@param moves string[] From the start.
---@return gridpuzzle.Outlook
function Adviser:ponder(moves)
  local path = table.concat(moves, "\0")
  local inquiry = self.inquiry
  if not inquiry or inquiry.path ~= path then
    self:close()
    local state = states_along(self.game, self.game.start, moves)[#moves + 1]
    inquiry = { path = path, state = state, stage = 1, verdict = { status = "unknown" } }
    self.inquiry = inquiry
  end
  local known = self:outlook_of(inquiry)
  if known.done then return known end
  self:work(inquiry, known.moves ~= nil)
  return self:outlook_of(inquiry)
end

return Adviser
