-- Iterators under any rules: over a search, and over a list of moves.
local Narrator = require "gridpuzzle.engine.narrator"
local options = require "gridpuzzle.base.options"
local search = require "gridpuzzle.engine.search"
local text = require "gridpuzzle.base.text"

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
  local running = search.new(game, from, settings)
  local make = step_maker(game, adorn)
  local narrator = Narrator.new(game, from)
  local told ---@type gridpuzzle.Driver?
  local waiting = { { event = "visit", state = from, depth = 0 } }
  local function narrate(driver)
    -- A search that finds a shortcut false begins again, with another driver.
    if told and told ~= driver then narrator = Narrator.new(game, from) end
    told = driver
    narrator:narrate(driver)
    waiting = narrator.steps
  end
  local taken = 0
  local ended = false
  local function next_step()
    while taken == #waiting and not running.result do
      waiting = {}
      taken = 0
      search.work(running, narrate)
    end
    if taken < #waiting then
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
  if type(moves) == "string" then return text.matches(moves, "%S+") end
  local list = {}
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
function steps.spelt_out(game, state, word)
  if not word:find "^[LRUDlrud]+$" or game:won(state) then return { word } end
  local offered = options.set_of(game:attempts(state))
  local capitals = word:upper()
  if offered[word] or word ~= capitals and not offered[capitals:sub(1, 1)] then return { word } end
  return text.characters(capitals)
end

---@param caller string
---@param game gridpuzzle.Game
---@param state any
---@param given string[]|string
---@param adorn? fun(step: table)
---@return fun(): gridpuzzle.Step?
function steps.of_replay(caller, game, state, given, adorn)
  local words = list_of(caller, given)
  local make = step_maker(game, adorn)
  local moves = {}
  local words_read = 0
  local depth = 0
  local ended = false

  local function next_move()
    if depth == #moves and words_read < #words then
      words_read = words_read + 1
      local word = words[words_read]
      local may_be_headings = type(given) == "string" or #word == 1
      local more = may_be_headings and steps.spelt_out(game, state, word) or { word }
      table.move(more, 1, #more, depth + 1, moves)
    end
    return moves[depth + 1]
  end

  local function finish(result)
    ended = true
    result.length = depth
    return make { event = "end", state = state, result = result }
  end

  local function refuse(reason)
    return finish { status = "illegal", at = depth + 1, reason = reason }
  end

  return function()
    if ended then return nil end
    local move = next_move()
    local is_won = game:won(state)
    if not move then return finish { status = is_won and "solved" or "unfinished" } end
    if is_won then return refuse "the puzzle is already won" end
    local reached, reason = game:apply(state, move)
    if reached == nil then return refuse(reason) end
    local from = state
    state = reached
    depth = depth + 1
    return make { event = "move", state = state, from = from, move = move, depth = depth }
  end
end

return steps
