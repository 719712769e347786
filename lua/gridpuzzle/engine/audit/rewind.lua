-- Asks rules again with their outer variables as they once were. Afterwards those are as the rules
-- left them, and a counter or a log has the calls that were made meanwhile too.
local snapshot = require "gridpuzzle.engine.audit.snapshot"

---@class gridpuzzle.Rewind
---@field private base gridpuzzle.Snapshot
---@field private ending gridpuzzle.Snapshot
---@field private gains { variable: gridpuzzle.OuterVariable, amount: number }[][] By run.
---@field private entries { log: table, value: any }[]
local Rewind = {}
Rewind.__index = Rewind

---Hold the result in a `<close>` variable.
---@param old gridpuzzle.OldValue[]
---@param ... any As for a snapshot.
---@return gridpuzzle.Rewind
function Rewind.new(old, ...)
  local self = { ending = snapshot.take(...):including(old), gains = {}, entries = {} }
  snapshot.write(old)
  self.base = snapshot.take(...):including(old)
  return setmetatable(self, Rewind)
end

---A counter or a log is what grows again when the same work is done again.
---@private
---@param changes gridpuzzle.OldValue[] Those that the work has made once.
---@param work function
function Rewind:keep_counts(changes, work)
  local values = {}
  local lengths = {}
  for index, slot in ipairs(changes) do
    values[index] = snapshot.read(slot)
    if type(slot.owner) == "table" then
      lengths[slot.owner] = rawlen(slot.owner --[[@as table]])
    end
  end
  work()
  local gains = {}
  table.insert(self.gains, gains)
  for index, slot in ipairs(changes) do
    local value = snapshot.read(slot)
    if math.type(value) and value ~= values[index] and math.type(slot.value or 0) then
      table.insert(gains, { variable = slot, amount = value - (slot.value or 0) })
    end
  end
  for log, length in pairs(lengths) do
    for index = math.max(2 * length - rawlen(log), 0) + 1, rawlen(log) do
      table.insert(self.entries, { log = log, value = rawget(log, index) })
    end
  end
end

---Does some work on the old values, and takes back what it changes.
---@param work fun(): any It raises no error, and may be done twice.
---@return any outcome That of the first time.
---@return gridpuzzle.OldValue[] changes
function Rewind:run(work)
  local outcome = work()
  local changes = self.base:changes()
  if changes[1] then
    self:keep_counts(changes, work)
    self.base:restore()
  end
  return outcome, changes
end

---Several functions may share a variable, so all are read before any is written.
---@param gains { variable: gridpuzzle.OuterVariable, amount: number }[]
local function add(gains)
  local sums = {}
  for _, gain in ipairs(gains) do
    local variable = gain.variable
    local value = snapshot.read(variable) or 0
    if math.type(value) then
      table.insert(
        sums,
        { owner = variable.owner, key = variable.key, value = value + gain.amount }
      )
    end
  end
  snapshot.write(sums)
end

function Rewind:__close()
  self.ending:restore()
  for _, gains in ipairs(self.gains) do
    add(gains)
  end
  for _, entry in ipairs(self.entries) do
    rawset(entry.log, rawlen(entry.log) + 1, entry.value)
  end
end

return Rewind
