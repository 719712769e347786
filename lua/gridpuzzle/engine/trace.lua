-- What one run of a rule did, as a tree of entries. While it runs it stands in for `print`, and
-- for the methods that it is told to watch, so rules that are not being traced pay nothing.
local callback = require "gridpuzzle.engine.callback"
local debugging = require "gridpuzzle.base.debugging"
local describe = require "gridpuzzle.engine.describe"
local file = require "gridpuzzle.base.file"
local options = require "gridpuzzle.base.options"
local watch = require "gridpuzzle.engine.watch"

---@class gridpuzzle.Entry
---@field kind "step"|"question"|"write"|"choice"|"print"|"refusal"|"error"|"note"
---@field text string
---@field result? string
---@field place? string `file:line`.
---@field source? string The text of that line.
---@field cells integer[][] Rows and columns.
---@field entries? gridpuzzle.Entry[] Of a step.
---@field folded? boolean Of a step that changed nothing.

---@class gridpuzzle.RuleTrace
---@field entries gridpuzzle.Entry[]
---@field line? debuginfo The last that the rule has reached.
---@field is_cut? boolean
---@field is_in_rule boolean Calls that the library makes are no part of the trace.
---@field package failure any An error in following the lines.
---@field package open { entry: gridpuzzle.Entry, events: integer }[] The calls in progress.
---@field package events integer Changes, choices and prints so far.
---@field package size integer
---@field package replaced { owner: table, name: any, value: any }[]
---@field package sources table<string, string[]> The lines of each file.
---@field package follow fun(is_on: boolean)
local Trace = {}
Trace.__index = Trace

local MOST_CALLS = 20000
local MOST_LINES = 500000
local MOST_OPEN = 200 -- Lua takes longer to set a hook, the deeper the stack is
local MOST_DEPTH = 24 -- deeper steps stand side by side

local innermost ---@type gridpuzzle.RuleTrace?
local hosts_print

---One function serves every trace, since a rule file may keep it in a local.
---@param ... any
local function traced_print(...)
  if innermost then return innermost:print(...) end
  hosts_print(...)
end

---Raises again an error that is none of the rules'. A rule that never ends is explained too.
---@param raised any
function Trace.pass_on(raised)
  if not tostring(raised):find(watch.ENDLESS, 1, true) then callback.pass_on(raised) end
end

---Does some work with a new trace, and catches the rules' errors.
---@param work fun(trace: gridpuzzle.RuleTrace): any, any
---@return gridpuzzle.RuleTrace
---@return boolean finished
---@return any result_or_error
---@return any
function Trace.run(work)
  local self =
    { entries = {}, is_in_rule = false, events = 0, size = 0, replaced = {}, sources = {} }
  self.open = { { entry = self } }
  self.follow = function(_) end
  setmetatable(self, Trace)
  local outer = innermost
  local finished, first, second = pcall(function()
    if print ~= traced_print then hosts_print = print end
    self:replace(_ENV, "print", traced_print)
    innermost = self
    return work(self)
  end)
  -- Not in a `__close`, since without memory that call itself may fail.
  innermost = outer
  self.is_in_rule = false
  for index = #self.replaced, 1, -1 do
    local old = self.replaced[index]
    old.owner[old.name] = old.value
  end
  self.follow(false)
  callback.pass_on(self.failure)
  if not finished then Trace.pass_on(first) end
  return self, finished, first, second
end

---From now on, entries have their lines.
function Trace:follow_lines()
  local count = 0
  local function on_line(line)
    -- Without memory, the hook may have outlived the trace.
    if not self.is_in_rule then return self.follow(false) end
    self.line = line
    count = count + 1
    if count > MOST_LINES then self:cut() end
  end
  self.failure = false
  self.follow = debugging.follower(on_line, function(raised)
    self.failure = raised
    self.follow(false)
  end)
end

---Sets a field until the work is done.
---@param owner table
---@param name any
---@param value any
function Trace:replace(owner, name, value)
  table.insert(self.replaced, { owner = owner, name = name, value = rawget(owner, name) })
  rawset(owner, name, value)
end

---@param is_in_rule boolean
function Trace:set_in_rule(is_in_rule)
  self.is_in_rule = is_in_rule
  self.follow(is_in_rule)
end

---@param line debuginfo
---@return string?
function Trace:source_of(line)
  local path = line.source:match "^@(.*)"
  if not path then return nil end
  if not self.sources[path] then
    local lines = {}
    for text in (file.read(path) or ""):gmatch "[^\n]*" do
      lines[#lines + 1] = text:match "^%s*(.*%S)" or ""
    end
    self.sources[path] = lines
  end
  return self.sources[path][line.currentline]
end

---Adds an entry to the innermost step, at the rule's present line.
---@param kind string
---@param text string
---@param cells? integer[][]
---@return gridpuzzle.Entry
function Trace:add(kind, text, cells)
  local entry = { kind = kind, text = text, cells = cells or {} }
  if self.line then
    entry.place = ("%s:%d"):format(self.line.short_src, self.line.currentline)
    entry.source = self:source_of(self.line)
  end
  local depth = math.min(#self.open, MOST_DEPTH)
  while not self.open[depth].entry.entries do
    depth = depth - 1
  end
  table.insert(self.open[depth].entry.entries, entry)
  return entry
end

---Keeps the steps in progress from being folded.
function Trace:note_event() self.events = self.events + 1 end

---Ends the run, since an endless rule must not make an endless trace.
function Trace:cut()
  self:set_in_rule(false)
  self.is_cut = true
  self:add("note", "the rest is too long to trace, so the board is shown as it stood here")
  error("the rules do too much to be traced", 0)
end

function Trace:count()
  self.size = self.size + 1
  if self.size > MOST_CALLS or #self.open > MOST_OPEN then self:cut() end
end

---@param ... any
function Trace:print(...)
  local is_shown = self.is_in_rule
  if is_shown then self:set_in_rule(false) end
  -- Even where it is not shown, since `tostring(board)` asks questions that are recorded.
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = tostring((select(index, ...)))
  end
  if not is_shown then return end
  self:count()
  self:add("print", table.concat(words, "\t"))
  self:note_event()
  self:set_in_rule(true)
end

---Begins a call that the rule has made.
---@param text string
---@param cells integer[][]
function Trace:push(text, cells)
  self:count()
  table.insert(self.open, { entry = self:add("question", text, cells), events = self.events })
end

---The call in progress goes into the rules again, which makes it a step.
function Trace:descend()
  local entry = self.open[#self.open].entry
  entry.kind = "step"
  entry.entries = entry.entries or {}
end

---Ends the call in progress.
---@param ... any Its results.
---@return gridpuzzle.Entry
function Trace:pop(...)
  local call = table.remove(self.open)
  local entry = call.entry
  if select("#", ...) > 0 then entry.result = describe.list(entry.cells, ...) end
  if entry.entries then entry.folded = call.events == self.events or nil end
  return entry
end

---Takes back the entry that has just been made.
function Trace:drop() table.remove(self.open[math.min(#self.open, MOST_DEPTH)].entry.entries) end

---Tells what a function of the rules has returned, and from which line.
---@param ... any
function Trace:returned(...)
  local cells = {}
  if select("#", ...) > 0 then self:add("note", "return " .. describe.list(cells, ...), cells) end
end

---Calls a function of the rules.
---@param rule function
---@param ... any
---@return any ...
function Trace:call(rule, ...)
  self:set_in_rule(true)
  local results = table.pack(rule(...))
  self:set_in_rule(false)
  return table.unpack(results, 1, results.n)
end

---@alias gridpuzzle.EntryReview fun(entry: gridpuzzle.Entry, result: any)

---A function that does what `method` does, and makes an entry of each call from a rule.
---@param method function
---@param words fun(cells: integer[][], ...: any): string
---@param review? gridpuzzle.EntryReview Completes the entry.
---@return function
function Trace:watched(method, words, review)
  return function(...)
    if not self.is_in_rule then return method(...) end
    self:set_in_rule(false)
    local cells = {}
    self:push(words(cells, ...), cells)
    local results = table.pack(method(...))
    self:set_in_rule(false)
    local entry = self:pop(table.unpack(results, 1, results.n))
    if review then review(entry, results[1]) end
    self:set_in_rule(true)
    return table.unpack(results, 1, results.n)
  end
end

---@param name string
---@param method function
---@param review? gridpuzzle.EntryReview
---@return function
function Trace:watched_method(name, method, review)
  local function words(cells, object, ...)
    return ("%s:%s(%s)"):format(describe.briefly(object, cells), name, describe.list(cells, ...))
  end
  return self:watched(method, words, review)
end

---Watches every method of a class.
---@param class table
---@param review? gridpuzzle.EntryReview
function Trace:watch(class, review)
  for _, name in ipairs(options.sorted_keys(class)) do
    if type(class[name]) == "function" and not name:find "^__" then
      self:replace(class, name, self:watched_method(name, class[name], review))
    end
  end
end

return Trace
