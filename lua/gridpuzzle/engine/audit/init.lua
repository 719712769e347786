-- Looks for the ordinary mistakes in a rule file, and keeps the warnings. A mistake belongs to the
-- rules, so each has one warning, which every result from then on carries.
local callback = require "gridpuzzle.engine.callback"

---@class gridpuzzle.Audit
---@field searches integer How many have reached an answer under these rules.
---What the rules changed while a level was loaded, with the values from before.
---@field effects_of_loading gridpuzzle.OldValue[]
---@field suspicions table<string, integer> How many searches changed these variables.
---@field package messages string[]
---@field package topics table<string, true>
local Audit = {}
Audit.__index = Audit

local audit = {}

---@return gridpuzzle.Audit
function audit.new()
  local self =
    { searches = 0, effects_of_loading = {}, suspicions = {}, messages = {}, topics = {} }
  return setmetatable(self, Audit)
end

---Keeps a warning, unless there is one on that topic already.
---@param topic string
---@param place? string|function A `file:line`, or the function at fault.
---@param format string
---@param ... any
function Audit:warn(topic, place, format, ...)
  if self.topics[topic] then return end
  local message = callback.at(place, format:format(...))
  table.insert(self.messages, message)
  self.topics[topic] = true
end

---@param name string
---@param rule function?
---@param evidence string
---@param changed string The variables that the rules changed, if any are known.
function Audit:warn_impure(name, rule, evidence, changed)
  local cause = changed == "" and "Its answer must depend on its arguments alone"
    or ("The rules change %s, but a search remembers only the position"):format(changed)
  self:warn("purity", rule, "%s is not pure: %s. %s", name, evidence, cause)
end

---@param first? string[] Those of a level.
---@return string[]? warnings A new list, or nil if there are none.
function Audit:warnings(first)
  if not first and not self.messages[1] then return nil end
  local list = { table.unpack(first or {}) }
  return table.move(self.messages, 1, #self.messages, #list + 1, list)
end

---@param game gridpuzzle.Game
---@param state any
---@return boolean
local function is_stuck(game, state)
  for _, move in ipairs(game:attempts(state)) do
    if game:attempt(state, move) ~= nil then return false end
  end
  return true
end

---One search that has ended, as the checks see it.
---@class gridpuzzle.Audited
---@field audit gridpuzzle.Audit
---@field game gridpuzzle.Game
---@field functions table<string, function>
---@field from any
---@field result gridpuzzle.Result
---@field handle? gridpuzzle.core.Search It holds the positions that were seen.
---@field seconds number About how long each of the dearer checks may take.
---@field is_early boolean One of the rules' first searches, which are checked the most.

---@alias gridpuzzle.Conclude fun(result: table, seconds: number, handle?: gridpuzzle.core.Search)

local EARLY_SEARCHES = 4

local function check_nothing() end

---Call it before a search, and what it returns once there is a result. That checks the result, in
---about `seconds`, and gives it its `warnings` and any `reason`.
---@param game gridpuzzle.Game
---@param from any
---@return gridpuzzle.Conclude
function audit.begin(game, from)
  local self = game.audit
  if not self then return check_nothing end
  local functions = game:callbacks()
  local before = functions
    and require("gridpuzzle.engine.audit.snapshot").take(functions, game.level, game.data)
  return function(result, seconds, handle)
    if result.status == "unsolvable" and result.states <= 1 and not result.reason then
      result.reason = is_stuck(game, from) and "no move is legal at the start" or nil
    end
    if functions and before and result.states > 0 then
      local has_answer = result.status ~= "limit"
      self.searches = self.searches + (has_answer and 1 or 0)
      require "gridpuzzle.engine.audit.purity"({
        audit = self,
        game = game,
        functions = functions,
        from = from,
        result = result,
        handle = handle,
        seconds = seconds / 2,
        is_early = has_answer and self.searches <= EARLY_SEARCHES,
      }, before)
    end
    result.warnings = self:warnings(game.level and game.level.warnings)
  end
end

return audit
