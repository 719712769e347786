-- The rules and the pack as the disk has them, or else the last good version of each.
local Survey = require "gridpuzzle.cli.play.survey"
local Worker = require "gridpuzzle.cli.play.worker"
local edit = require "gridpuzzle.cli.play.edit"
local file = require "gridpuzzle.base.file"
local resume = require("gridpuzzle.cli.play.http").resume
local sorted_keys = require("gridpuzzle.base.options").sorted_keys
local watcher = require "gridpuzzle.cli.play.watch"

---@class gridpuzzle.ProjectEntry
---@field id integer It stays while the level is changed, renamed or moved.
---@field key string
---@field level gridpuzzle.Level
---@field before? gridpuzzle.Verdict Its verdict before the last save.

---Hints are searched for in a process of their own, where they can hold up no move.
---@alias gridpuzzle.Team { mover: gridpuzzle.Worker, searcher: gridpuzzle.Worker }

---@class gridpuzzle.Listener
---@field on_change fun()
---@field on_verdict fun(key: string)

---@class gridpuzzle.Project
---@field rules string
---@field path string The pack's.
---@field limits gridpuzzle.SolverOptions
---@field teams gridpuzzle.Team[] One for each good version of the rules; the last is in use.
---@field palette gridpuzzle.Paints
---@field entries gridpuzzle.ProjectEntry[]
---@field survey gridpuzzle.Survey
---@field sources table<string, string|false> The rule files as they were last read, good or bad.
---@field rules_error? string
---@field pack_error? string
---@field package bytes? string|false The pack as it was last read.
---@field package listener gridpuzzle.Listener
---@field package watch fun(paths: string[])
---@field package loading? gridpuzzle.Worker
---@field package last_id integer
local Project = {}
Project.__index = Project

---Gives each new entry the id of the old one that it stands for: the same level, or else one with
---its picture or its title, or else the one in its place.
---@package
---@param levels gridpuzzle.Level[]
function Project:take_levels(levels)
  local entries = {}
  for index, level in ipairs(levels) do
    entries[index] = { level = level, key = edit.key(level) }
  end
  local taken = {}
  local function match(trait)
    local waiting = {}
    for index = #self.entries, 1, -1 do
      local old = self.entries[index]
      if not taken[old] then
        waiting[trait(old, index)] = waiting[trait(old, index)] or {}
        table.insert(waiting[trait(old, index)], old)
      end
    end
    for index, entry in ipairs(entries) do
      local old = not entry.id and table.remove(waiting[trait(entry, index)] or {})
      if old then
        taken[old] = true
        entry.id = old.id
        entry.before = old.before
      end
    end
  end
  match(function(entry) return entry.key end)
  match(function(entry) return entry.level.name or entry end)
  match(function(entry) return table.concat(entry.level.rows, "\n") end)
  match(function(_, index) return index end)
  for _, entry in ipairs(entries) do
    self.last_id = self.last_id + 1
    entry.id = entry.id or self.last_id
  end
  self.entries = entries
end

---A version that was never judged, or that failed, leaves the one before it to compare with.
---@package
function Project:remember_verdicts()
  for _, entry in ipairs(self.entries) do
    local verdict = self.survey.verdicts[entry.key]
    if verdict and verdict.status ~= "error" then entry.before = verdict end
  end
end

---@package
---@return boolean is_done False if a later change has taken its place.
function Project:load_rules()
  if self.loading then self.loading:stop() end
  for path in pairs(self.sources) do
    self.sources[path] = file.read(path) or false
  end
  local worker = Worker.new { rules = self.rules, sources = {}, limits = self.limits }
  self.loading = worker
  local answer = worker:ask { kind = "load" }
  if answer.is_cancelled then return false end
  self.loading = nil
  self.rules_error = answer.error
  -- A file that a broken version never came to load may be what mends it.
  if not answer.error then self.sources = {} end
  for path, bytes in pairs(answer.sources or {}) do
    self.sources[path] = bytes
  end
  self.watch { self.path, table.unpack(sorted_keys(self.sources)) }
  if answer.error then
    worker:stop()
    return true
  end
  self:remember_verdicts()
  for _, old in ipairs(self.teams) do
    old.mover:retire()
    old.searcher:retire()
  end
  if self.survey then self.survey:want {} end
  worker.version.sources = answer.sources
  table.insert(self.teams, { mover = worker, searcher = Worker.new(worker.version, true) })
  self.palette = answer.palette
  self.survey = Survey.new(worker.version, self.listener.on_verdict)
  return true
end

---@param request table
---@return table
function Project:ask(request) return self.teams[#self.teams].mover:ask(request) end

---@package
function Project:read_pack()
  local bytes, message = file.read(self.path)
  self.bytes = bytes or false
  local answer = bytes and self:ask { kind = "read", bytes = bytes } or { error = message }
  if self.bytes ~= (bytes or false) then return end
  self.pack_error = answer.error and bytes and self.path .. ": " .. answer.error or message
  if answer.levels then
    self:remember_verdicts()
    self:take_levels(answer.levels)
  end
end

---Takes up whatever has changed on disk.
---@package
function Project:refresh()
  local have_rules_changed = false
  for path, bytes in pairs(self.sources) do
    if (file.read(path) or false) ~= bytes then have_rules_changed = true end
  end
  if not have_rules_changed and (file.read(self.path) or false) == self.bytes then return end
  if have_rules_changed and not self:load_rules() then return end
  self:read_pack()
  self.listener.on_change()
end

---Nothing is written over a change that was made while the new bytes were worked out.
---@param change gridpuzzle.Edit
---@return gridpuzzle.Edited?
---@return string? message
function Project:save(change)
  local bytes, message = file.read(self.path)
  if not bytes then return nil, message end
  local edited = self:ask { kind = "edit", bytes = bytes, change = change }
  if edited.error then return nil, ("cannot change %s: %s"):format(self.path, edited.error) end
  if file.read(self.path) ~= bytes then return self:save(change) end
  local done, cause = file.write(self.path, edited.bytes)
  if not done then return nil, cause end
  self:refresh()
  return edited
end

---Must be called in a coroutine, as `ask` and `save` must.
---@param rules string
---@param path string
---@param limits gridpuzzle.SolverOptions
---@param listener gridpuzzle.Listener
---@return gridpuzzle.Project?
---@return string? message
function Project.open(rules, path, limits, listener)
  local self = { rules = rules, path = path, limits = limits, listener = listener, last_id = 0 }
  self.teams = {}
  self.entries = {}
  self.sources = {}
  setmetatable(self, Project)
  self.watch = watcher(function()
    if self.entries[1] then resume(coroutine.create(self.refresh), self) end
  end)
  self:load_rules()
  if self.rules_error then return nil, self.rules_error end
  if not require("gridpuzzle.core").file_status(path) or file.read(path) == "" then
    local first = self:ask { kind = "begin", seconds = 10 }
    if first.error then return nil, first.error end
    local done, message = file.write(path, first.bytes)
    if not done then return nil, message end
  end
  self:read_pack()
  if self.pack_error then return nil, self.pack_error end
  return self
end

return Project
