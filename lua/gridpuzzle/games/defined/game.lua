-- A level under rules from `gp.define`.
local callback = require "gridpuzzle.engine.callback"
local core = require "gridpuzzle.core"
local drive = require "gridpuzzle.games.defined.driver"
local game_class = require "gridpuzzle.engine.game"
local matches = require("gridpuzzle.base.text").matches
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

local call = callback.call
local copy = core.plain_copy
local key_of = core.plain_key

---@class gridpuzzle.PreparedRules: gridpuzzle.DefinedRules
---@field audit gridpuzzle.Audit
---@field callbacks table<string, function> As written, whatever `avoiding` wraps round them.

---@class gridpuzzle.DefinedGame: gridpuzzle.Game
---@field rules gridpuzzle.PreparedRules
---@field data any What the rules get as their level.
---@field level gridpuzzle.LoadedLevel
local Game = game_class {
  drive = drive,
  effort = 200,
  deciders = { won = "won", attempts = "moves", apply = "apply" },
  memory = "the state, or in what `parse` returns",
}

---@param rules gridpuzzle.PreparedRules
---@param data any
---@param level gridpuzzle.LoadedLevel
---@param start any
---@return gridpuzzle.DefinedGame
function Game.new(rules, data, level, start)
  local game = { rules = rules, data = data, level = level, start = start }
  game.has_costs = rules.cost ~= nil
  return setmetatable(game, Game)
end

function Game.check(_, state)
  local checked, fault = copy(state)
  return checked, fault and "a state must be plain data, but this one holds " .. fault
end

function Game.key(_, state) return (assert(key_of(state))) end

function Game:callbacks() return self.rules.callbacks end

function Game:call(name, state, move)
  local rule = self.rules.callbacks[name]
  if move then return call(name, rule, copy(state), move, self.data) end
  return call(name, rule, copy(state), self.data)
end

function Game:starts_again()
  local data = self.level
  if self.rules.parse then data = call("parse", self.rules.parse, data) end
  return key_of((call("start", self.rules.start, data))) == key_of(self.start)
end

function Game:unsolvable(state)
  if not self:trusts "unsolvable" then return nil end
  return callback.reason(self.rules.unsolvable, self:call("unsolvable", state))
end

---@param name "cost"|"heuristic"
---@param value any What that rule returned.
---@return number
function Game:checked_amount(name, value)
  if not options.amount(value) or value == math.huge and name == "cost" then
    callback.blame(self.rules[name], name, quote(value) .. ", not a finite number, 0 or more")
  end
  return value
end

function Game:cost(state, move)
  if not self.has_costs then return 1 end
  return self:checked_amount("cost", call("cost", self.rules.cost, copy(state), move, self.data))
end

function Game:lower_bound(state)
  if not self:trusts "heuristic" then return 0 end
  return self:checked_amount(
    "heuristic",
    call("heuristic", self.rules.heuristic, copy(state), self.data)
  )
end

---The indices of a list of moves, in order, past any hole. Named fields may stand beside a list.
---@param moves table
---@param rule function
---@param warn fun(what: string)
---@return integer[]
local function indices_of(moves, rule, warn)
  local indices = {}
  local name
  for key in pairs(moves) do
    if math.type(key) == "integer" and key > 0 then
      indices[#indices + 1] = key
    elseif key ~= "n" then
      name = key
    end
  end
  table.sort(indices)
  if name ~= nil and not indices[1] then
    callback.blame(rule, "moves", 'a set, not a list such as { "L", "R" }')
  elseif indices[1] and indices[#indices] > #indices then
    warn "a list with a hole, a nil among its moves; all of them are tried"
  end
  return indices
end

function Game:attempts(state)
  local rule = self.rules.moves
  local moves = call("moves", rule, copy(state), self.data)
  if type(moves) ~= "table" then callback.blame(rule, "moves", quote(moves) .. ", not a list") end
  local count = #moves
  if count > 0 and core.count_distinct(moves) == count then
    return table.move(moves, 1, count, 1, {})
  end
  local function warn(what, ...) self.rules.audit:warn(what, rule, "moves returned " .. what, ...) end
  local list = {}
  local seen = {}
  for _, index in ipairs(indices_of(moves, rule, warn)) do
    local move = moves[index]
    if type(move) ~= "string" then
      callback.blame(rule, "moves", ("the move %s, not a string"):format(quote(move)))
    end
    if seen[move] then
      warn("the move %s twice; it counts once", quote(move))
    else
      table.insert(list, move)
    end
    seen[move] = true
  end
  return list
end

function Game:attempt(state, move)
  local reached, reason = call("apply", self.rules.apply, copy(state), move, self.data)
  if not reached then return nil, tostring(reason or "the rules forbid it") end
  local key, fault = key_of(reached)
  if not key then callback.blame(self.rules.apply, "apply", "a state that holds " .. fault) end
  if key == key_of(state) then return nil, "nothing moves" end
  return (copy(reached))
end

function Game:apply(state, move)
  for _, known in ipairs(self:attempts(state)) do
    if known == move then return self:attempt(state, move) end
  end
  return nil, "there is no such move here"
end

function Game:won(state)
  return callback.is_win(self.rules.won, "won", call("won", self.rules.won, copy(state), self.data))
end

---@param value any
---@return string
local function describe(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  local named = {}
  for index, item in ipairs(value) do
    parts[index] = describe(item)
  end
  for key, item in pairs(value) do
    if not parts[key] then named[#named + 1] = tostring(key) .. " = " .. describe(item) end
  end
  table.sort(named)
  return "{ " .. table.concat(table.move(named, 1, #named, #parts + 1, parts), ", ") .. " }"
end

function Game:draw(state)
  if not self.rules.draw then return describe(state) end
  local picture = call("draw", self.rules.draw, copy(state), self.data)
  local rows = type(picture) == "table" and picture or { picture or false }
  for index = 1, #rows do
    if type(rows[index]) ~= "string" then
      local what = rows == picture and "a list that holds " .. quote(rows[index]) or quote(picture)
      callback.blame(self.rules.draw, "draw", what .. ", not text")
    end
  end
  return table.concat(rows, "\n")
end

function Game:scene() return require "gridpuzzle.games.defined.scene"(self) end

function Game.tracer() return (require "gridpuzzle.games.defined.tracer") end

function Game:size() return self.level.height, self.level.width end

function Game:find_all(char) return self.level:find_all(char) end

---These rules have no cells of their own, so a move touches those whose drawing it changes.
function Game:avoiding(cells, kind)
  if cells[1] and not self.rules.draw then
    options.misuse "avoiding: these rules need `draw`, which alone tells where a move goes"
  end
  local rules = setmetatable({}, { __index = self.rules })
  local function watched(state)
    local rows = matches(self:draw(state) .. "\n", "([^\n]*)\n")
    local chars = {}
    for index, cell in ipairs(cells) do
      local row = rows[cell[1]] or ""
      chars[index] = row:match(utf8.charpattern, utf8.offset(row, cell[2]) or #row + 1) or "\n"
    end
    return chars
  end
  local function touches(before, after)
    for index, char in ipairs(after) do
      if char ~= before[index] and char == (kind or char) then return true end
    end
    return false
  end
  function rules.apply(state, move)
    local reached, reason = self:attempt(state, move)
    if reached == nil or not touches(watched(state), watched(reached)) then
      return reached, reason
    end
    return nil, "it touches a cell to be avoided"
  end
  return Game.new(rules, self.data, self.level, self.start)
end

function Game:level_at(state)
  return require("gridpuzzle.engine.layouts").redrawn(self.level, self:draw(state))
end

function Game.check_kind(_, kind) return options.character(kind) end

function Game:has_finder() return self:trusts "heuristic" end

function Game:walls() return { ["#"] = true }, self.level:find " " and " " or "." end

return Game
