-- Iterators under any rules: over a search, and over a list of moves.
local options = require "gridpuzzle.base.options"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.Step
---@field event "visit"|"reject"|"move"|"end"
---@field state any The position reached; after an illegal move, the one it was tried from.
---@field from? any The position that the move was made from.
---@field move? string
---@field depth? integer Moves from the start.
---@field reason? string Why it was rejected: "seen", "hopeless", or the rules' own words.
---@field result? gridpuzzle.Result|gridpuzzle.Replayed On the last step.
---@field draw fun(self: gridpuzzle.Step): string

---@class gridpuzzle.Replayed
---@field status "solved"|"unfinished"|"illegal"
---@field length integer Moves that were made.
---@field at? integer The number of the illegal move.
---@field reason? string

local steps = {}

---@param game gridpuzzle.Game
---@param adorn? fun(step: table)
---@return fun(step: table): gridpuzzle.Step
local function step_maker(game, adorn)
  local meta = { __index = { draw = function(step) return game:draw(step.state) end } }
  return function(step)
    -- Each step has copies of its own, so a caller who changes one harms nothing.
    step.state = game:check(step.state)
    if step.from ~= nil then step.from = game:check(step.from) end
    if adorn then adorn(step) end
    return setmetatable(step, meta)
  end
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@param adorn? fun(step: table) Adds a puzzle's own fields.
---@return fun(): gridpuzzle.Step?
---@return nil
---@return nil
---@return gridpuzzle.Search closer
function steps.of_search(game, from, settings, adorn)
  local running, make = search.new(game, from, settings), step_maker(game, adorn)
  local waiting, taken, ended = { { event = "visit", state = from, depth = 0 } }, 0, false
  local function tell(step) waiting[#waiting + 1] = step end
  local function next_step()
    if taken == #waiting then
      waiting, taken = {}, 0
      while not waiting[1] and not running.result do
        search.work(running, nil, tell)
      end
    end
    if waiting[taken + 1] then
      taken = taken + 1
      return make(waiting[taken])
    end
    if ended then return nil end
    ended = true
    local state = from
    for _, move in ipairs(running.result.moves or {}) do
      state = game:attempt(state, move)
    end
    return make { event = "end", state = state, result = running.result }
  end
  return next_step, nil, nil, running
end

---@param caller string
---@param moves any
---@return string[]
local function list_of(caller, moves)
  options.argument(caller, "the moves", moves, options.typed("table", "string"))
  local list = {}
  if type(moves) == "string" then
    for move in moves:gmatch "%S+" do
      list[#list + 1] = move
    end
    return list
  end
  for index, move in ipairs(moves) do
    options.argument(caller, ("moves[%d]"):format(index), move, options.typed "string")
    list[index] = move
  end
  return list
end

---Spells out a word of headings, such as "LDR" or Sokoban's "uuRd", unless it is a move itself.
---@param game gridpuzzle.Game
---@param state any
---@param word string
---@return string[] moves
local function spelt_out(game, state, word)
  if not word:find "^[LRUDlrud]+$" or game:won(state) then return { word } end
  local offered, capitals = options.set_of(game:attempts(state)), word:upper()
  if offered[word] or word ~= capitals and not offered[capitals:sub(1, 1)] then return { word } end
  return require("gridpuzzle.base.text").characters(capitals)
end

---@param caller string
---@param game gridpuzzle.Game
---@param state any
---@param given string[]|string
---@param adorn? fun(step: table)
---@return fun(): gridpuzzle.Step?
function steps.of_replay(caller, game, state, given, adorn)
  local words, make, depth, ended = list_of(caller, given), step_maker(game, adorn), 0, false
  local moves, read = {}, 0
  return function()
    if ended then return nil end
    if depth == #moves and words[read + 1] then
      read = read + 1
      local word = words[read]
      local more = (type(given) == "string" or #word == 1) and spelt_out(game, state, word)
        or { word }
      table.move(more, 1, #more, depth + 1, moves)
    end
    local move, won = moves[depth + 1], game:won(state)
    local result = { status = won and "solved" or "unfinished", length = depth }
    if move then
      ---@type any, any, string?
      local from, reached, reason = state, nil, "the puzzle is already won"
      if not won then
        reached, reason = game:apply(state, move)
      end
      if reached ~= nil then
        state, depth = reached, depth + 1
        return make { event = "move", state = state, from = from, move = move, depth = depth }
      end
      result.status, result.at, result.reason = "illegal", depth + 1, reason
    end
    ended = true
    return make { event = "end", state = state, result = result }
  end
end

return steps
