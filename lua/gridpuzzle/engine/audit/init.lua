-- Looks for the ordinary mistakes in a rule file. One that could make an answer wrong is an error.
-- Any other has one warning, which every result under those rules carries from then on.
local callback = require "gridpuzzle.engine.callback"
local merged = require("gridpuzzle.base.options").merged

local function snapshot() return require "gridpuzzle.engine.audit.snapshot" end

---@class gridpuzzle.Audit
---@field searches integer How many have reached an answer under these rules.
---@field watched integer For `engine/watch.lua`.
---@field loaders? table<string, function> The rules that load a level, if they change anything.
---@field package effects gridpuzzle.OldValue[] What the rules have changed, with the first values.
---@field package affected table<any, table<any, true>> The same, by owner and key.
---@field package left? gridpuzzle.Snapshot The rules' variables, as the latest search left them.
---@field package impurity? string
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

local MOST_EFFECTS = 256
local FIRST_ALLOWANCE = 120000
local TRIALS_SHARE = 0.01 -- of the effort of the searches

---@param definition table
---@return gridpuzzle.Audit
function audit.new(definition)
  local self = {
    searches = 0,
    watched = 0,
    effects = {},
    affected = {},
    suspicions = {},
    messages = {},
    topics = {},
  }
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
  self.shortcuts = merged(self.shortcuts)
  self.shortcuts[name] = nil
  self:warn(name, place, "%s, so searches now go without `%s`", evidence, name)
end

---Raises an error, as every later search will.
---@param name string
---@param rule function?
---@param evidence string
---@param changed string The variables that the rules changed, if any are known.
---@param memory string Where these rules should keep what changes.
function Audit:refuse_impure(name, rule, evidence, changed, memory)
  local cause = "Its answer must depend on its arguments alone"
  if changed ~= "" then
    cause = ("The rules change %s, but a search remembers only the position; keep it in %s"):format(
      changed,
      memory
    )
  end
  self.impurity = callback.at(rule, ("%s is not pure: %s. %s"):format(name, evidence, cause))
  error(self.impurity, 0)
end

---Notes what rules have changed, since it may tell on a later level.
---@param changes gridpuzzle.OldValue[]
function Audit:note(changes)
  if #self.effects > MOST_EFFECTS then
    self.effects = {}
    self.affected = {}
  end
  for _, slot in ipairs(changes) do
    local keys = self.affected[slot.owner] or {}
    if not keys[slot.key] then table.insert(self.effects, slot) end
    keys[slot.key] = true
    self.affected[slot.owner] = keys
  end
end

---Call it before a level is loaded, and what it returns afterwards.
---@param loaders table<string, function>
---@return fun(): boolean note Says whether they changed anything.
function Audit:begin_loading(loaders)
  local before = next(loaders) and snapshot().take { loaders }
  return function()
    local changes = before and before:rewindable_changes() or {}
    if not changes[1] then return false end
    self:note(changes)
    self.loaders = loaders
    return true
  end
end

---Whether a variable has changed since a snapshot that the rules themselves never change.
---@param earlier? gridpuzzle.Snapshot
---@return boolean
function Audit:is_outdated(earlier)
  for _, slot in ipairs(earlier and earlier:changes() or {}) do
    if not (self.affected[slot.owner] or {})[slot.key] then return true end
  end
  return false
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
  local record = game.audit
  if not record then return self end
  if record.impurity then error(record.impurity, 0) end
  self.trusted = record.shortcuts
  self.functions = game:callbacks()
  if not self.functions then return self end
  -- A program may change what its rules take for a constant.
  if record:is_outdated(record.left) then game:forget() end
  self.before = snapshot().take({ self.functions }, game.level, game.data)
  record.left = self.before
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
  record:note(self.before:rewindable_changes())
  if not self:stands() then return end
  local effects = record.effects
  if effects[1] or audited.is_early or self.before:mentions "random" then
    require "gridpuzzle.engine.audit.purity"(audited, effects)
  end
  if audited.is_early or result.length == 0 then
    require "gridpuzzle.engine.audit.answers"(audited)
  end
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
