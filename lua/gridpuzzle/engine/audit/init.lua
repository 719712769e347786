-- Looks for the ordinary mistakes in a rule file, and keeps the warnings. A mistake belongs to the
-- rules, so each has one warning, which every result from then on carries.
local callback = require "gridpuzzle.engine.callback"

---@class gridpuzzle.Audit
---@field searches integer How many have reached an answer under these rules.
---What the rules changed while a level was loaded, with the values from before.
---@field effects_of_loading gridpuzzle.OldValue[]
---@field suspicions table<string, integer> How many searches changed these variables.
---Those that have not been seen to be false, by name. The table is replaced, never changed.
---@field shortcuts table<string, any>
---@field allowance number The effort that trials of them may still take.
---@field has_won? boolean They have been tried on a won position.
---@field package messages string[]
---@field package topics table<string, true>
local Audit = {}
Audit.__index = Audit

local audit = {}

local FIRST_ALLOWANCE = 120000
local TRIALS_SHARE = 0.01 -- of the effort of the searches

---@param definition table
---@return gridpuzzle.Audit
function audit.new(definition)
  local self =
    { searches = 0, effects_of_loading = {}, suspicions = {}, messages = {}, topics = {} }
  self.allowance = FIRST_ALLOWANCE
  self.shortcuts = {
    heuristic = definition.heuristic,
    unsolvable = definition.unsolvable,
    interchangeable = definition.interchangeable,
  }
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

---Has every search from now on go without a shortcut, and any that is under way begin again.
---@param name string
---@param place function
---@param evidence string
function Audit:set_aside(name, place, evidence)
  if not self.shortcuts[name] then return end
  local trusted = {}
  for other, shortcut in pairs(self.shortcuts) do
    if other ~= name then trusted[other] = shortcut end
  end
  self.shortcuts = trusted
  self:warn(name, place, "%s, so searches now go without `%s`", evidence, name)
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

---@return string[]? warnings A new list, or nil if there are none.
function Audit:warnings()
  if not self.messages[1] then return nil end
  return table.move(self.messages, 1, #self.messages, 1, {})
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
---@field moves? string[] Those of its solution, or of the best that a limit left.
---@field handle? gridpuzzle.core.Search It holds the positions that were seen.
---@field seconds number About how long each of the dearer checks may take.
---@field is_early boolean One of the rules' first searches, which are checked the most.

---The checks of one search.
---@class gridpuzzle.Review
---@field package game gridpuzzle.Game
---@field package from any
---@field package trusted? table<string, any> The shortcuts that it began with.
---@field package functions? table<string, function>
---@field package before? gridpuzzle.Snapshot
local Review = {}
Review.__index = Review

local EARLY_SEARCHES = 4

---Call it before a search.
---@param game gridpuzzle.Game
---@param from any
---@return gridpuzzle.Review
function audit.begin(game, from)
  local self = setmetatable({ game = game, from = from }, Review)
  if not game.audit then return self end
  self.trusted = game.audit.shortcuts
  self.functions = game:callbacks()
  self.before = self.functions
    and require("gridpuzzle.engine.audit.snapshot").take(self.functions, game.level, game.data)
  return self
end

---Whether every shortcut that the search began with is still trusted.
---@return boolean
function Review:stands() return not self.trusted or self.trusted == self.game.audit.shortcuts end

---@return string[]?
function Review:warnings()
  local game = self.game
  return game.audit and game.audit:warnings()
end

---Checks a result in about `seconds`, and gives it any `reason`.
---@param result table
---@param seconds number
---@param handle? gridpuzzle.core.Search
function Review:check(result, seconds, handle)
  local game = self.game
  local record = game.audit
  if not record or not self:stands() then return end
  if result.status == "unsolvable" and result.states <= 1 and not result.reason then
    result.reason = is_stuck(game, self.from) and "no move is legal at the start" or nil
  end
  if not self.before or result.states == 0 then return end
  local has_answer = result.status ~= "limit"
  record.searches = record.searches + (has_answer and 1 or 0)
  record.allowance = record.allowance + TRIALS_SHARE * result.states * game.effort
  local audited = {
    audit = record,
    game = game,
    functions = self.functions,
    from = self.from,
    result = result,
    moves = result.moves or result.best and result.best.moves,
    handle = handle,
    seconds = seconds / 2,
    is_early = record.searches <= EARLY_SEARCHES,
  }
  if next(self.trusted) then require("gridpuzzle.engine.audit.shortcuts").check(audited) end
  if self:stands() then require "gridpuzzle.engine.audit.purity"(audited, self.before) end
end

---As `check`, for a result that takes no shortcut, which also gets its `warnings`.
---@param result table
---@param seconds number
---@param handle? gridpuzzle.core.Search
function Review:conclude(result, seconds, handle)
  self:check(result, seconds, handle)
  result.warnings = self:warnings()
end

---The limits of a search without shortcuts that is to try a result, if there is to be one.
---@param result gridpuzzle.Result
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Settings?
function Review:trial(result, settings)
  if not (self.trusted and next(self.trusted) and self:stands()) then return nil end
  return require("gridpuzzle.engine.audit.shortcuts").trial(self.game, result, settings)
end

---@param result gridpuzzle.Result
---@param trial gridpuzzle.Result What that search came to.
function Review:compare(result, trial)
  require("gridpuzzle.engine.audit.shortcuts").compare(self.game, self.from, result, trial)
end

return audit
