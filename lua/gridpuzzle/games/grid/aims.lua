-- What a `win` function wants. It is run on made-up positions, each changed where the last was
-- found wanting, until it says yes. The questions that it then asked describe the goal.
local callback = require "gridpuzzle.engine.callback"
local options = require "gridpuzzle.base.options"
local runs = require "gridpuzzle.games.grid.runs"
local ENTRY = require("gridpuzzle.games.grid.states").ENTRY

---Cells are given by their slots.
---@class gridpuzzle.Aim
---@field has fun(value: gridpuzzle.Value): any The pieces that it is about.
---@field target? integer One of them must come here.
---@field homes? integer[] Each of them must come to one of these.
---@field surplus? 1|-1 There are too many of them, or too few.
---@field vacant? integer None of them may be here.

---@class gridpuzzle.Question
---@field name "is"|"get"|"find"|"count"|"has" Calling a step for each piece counts as finding them.
---@field slot? integer
---@field set? gridpuzzle.Set
---@field answer any

---@alias gridpuzzle.Contents table<integer, integer> The number of a value, by slot.

---@class gridpuzzle.Prober
---@field world gridpuzzle.World
---@field tries integer
---@field pause fun() Called between tries.
local Prober = {}
Prober.__index = Prober

local MOST_TRIES = 4000
-- The question that made the difference may not be the very last.
local LAST_QUESTIONS = 3

---A stand-in for the core, which notes the questions.
---@param world gridpuzzle.World
---@param questions gridpuzzle.Question[]
---@return any
local function listener(world, questions)
  local core = world.core
  local function set_numbered(id)
    for _, set in pairs(world.values.sets) do
      if set.id == id then return set end
    end
  end
  return setmetatable({}, {
    __index = function(_, name)
      return function(_, ...)
        local first, second, third = ...
        local answer, more = core[name](core, ...)
        local question = { name = name, answer = answer }
        if name == "is" or name == "get" then
          question.slot = first
          question.set = set_numbered(second)
        elseif name == "find" or name == "count" or name == "has" then
          question.set = set_numbered(first)
        elseif name == "call" or name == "finish" then
          question.name = "find"
          question.set = set_numbered(third)
        end
        table.insert(questions, question)
        return answer, more
      end
    end,
  })
end

---@param contents gridpuzzle.Contents
---@return number progress How many questions were asked; math.huge for a win, and 0 for an error.
---@return gridpuzzle.Question[]
function Prober:ask(contents)
  self.pause()
  self.tries = self.tries + 1
  local world = self.world
  local entries = {}
  for index, slot in ipairs(options.sorted_keys(contents)) do
    entries[index] = ENTRY:pack(slot, contents[slot])
  end
  local rule = world.spec.rules.win
  local questions = {}
  local function listen()
    world.handle = listener(world, questions)
    return rule.run(world.board) and math.huge or #questions
  end
  return callback.try(runs.freely, world, table.concat(entries), rule, listen) or 0, questions
end

---@param contents gridpuzzle.Contents
---@param set { has: fun(value: gridpuzzle.Value): any }
---@return integer[] slots Those that hold a piece of the set.
function Prober:holders(contents, set)
  local values = self.world.values
  local slots = {}
  for slot, id in pairs(contents) do
    if slot < values.cells and set.has(values.list[id]) then table.insert(slots, slot) end
  end
  table.sort(slots)
  return slots
end

---@param contents gridpuzzle.Contents
---@param emptied integer[]
---@param slot? integer
---@param id? integer What that slot gets.
---@return gridpuzzle.Contents
local function changed(contents, emptied, slot, id)
  local copy = options.merged(contents)
  for _, at in ipairs(emptied) do
    copy[at] = nil
  end
  if slot then copy[slot] = id ~= 0 and id or nil end
  return copy
end

---@param slot integer
---@return integer first The slots of its layer.
---@return integer last
function Prober:layer_with(slot)
  local first = slot - slot % self.world.top_slots
  return first, first + self.world.top_slots - 1
end

---@alias gridpuzzle.Take fun(contents: gridpuzzle.Contents): boolean

---@param contents gridpuzzle.Contents
---@param question gridpuzzle.Question One about a slot.
---@param take gridpuzzle.Take
---@return boolean
function Prober:vary_slot(contents, question, take)
  local values = self.world.values
  local slot = question.slot --[[@as integer]]
  local set = question.set
  local last = #values.list
  for _, variable in pairs(values.variables) do
    if variable.slot == slot then last = #variable.values end
  end
  for id = 0, last do
    local differs = not set or not set.has(values.list[id]) ~= not question.answer
    if differs and id > 0 and slot < values.cells then
      differs = self.world:slot_for(slot, values.list[id].kind) == slot
    end
    if differs and take(changed(contents, {}, slot, id)) then return true end
    -- The number of such pieces may matter too, so try bringing one from elsewhere.
    local like = { has = function(value) return value.id == id end }
    local other = differs and slot < values.cells and self:holders(contents, like)[1]
    if other and take(changed(contents, { other }, slot, id)) then return true end
  end
  return false
end

---Offers positions in which a question has another answer, until one is taken.
---@param contents gridpuzzle.Contents
---@param question gridpuzzle.Question
---@param take gridpuzzle.Take
---@return boolean
function Prober:vary(contents, question, take)
  if question.slot then return self:vary_slot(contents, question, take) end
  local holders = question.set and self:holders(contents, question.set) or {}
  if not holders[1] then return false end
  if question.name == "find" then
    local first, last = self:layer_with(holders[1])
    for cell = first, last do
      if take(changed(contents, holders, cell, contents[holders[1]])) then return true end
    end
    return false
  end
  for kept = 0, #holders - 1 do
    if take(changed(contents, { table.unpack(holders, kept + 1) })) then return true end
  end
  return false
end

---@param contents gridpuzzle.Contents
---@return gridpuzzle.Contents? winning
---@return gridpuzzle.Question[] questions
function Prober:make_win(contents)
  local progress, questions = self:ask(contents)
  local function take(candidate)
    if self.tries >= MOST_TRIES then return true end
    local further, asked = self:ask(candidate)
    if further <= progress then return false end
    contents = candidate
    progress, questions = further, asked
    return true
  end
  while progress < math.huge do
    local has_moved = false
    for index = #questions, math.max(#questions - LAST_QUESTIONS + 1, 1), -1 do
      has_moved = self:vary(contents, questions[index], take)
      if has_moved then break end
    end
    if not has_moved or self.tries >= MOST_TRIES then return nil, questions end
  end
  return contents, questions
end

---The cells on which a lone piece of a set leaves a position won.
---@param winning gridpuzzle.Contents
---@param set gridpuzzle.Set
---@return integer[]
function Prober:homes(winning, set)
  local holders = self:holders(winning, set)
  if not holders[1] or self.tries >= MOST_TRIES then return holders end
  local homes = {}
  local first, last = self:layer_with(holders[1])
  for cell = first, last do
    local moved = changed(winning, holders, cell, winning[holders[1]])
    if self:ask(moved) == math.huge then table.insert(homes, cell) end
  end
  return homes
end

---@param start gridpuzzle.Contents
---@param winning gridpuzzle.Contents
---@param question gridpuzzle.Question
---@return gridpuzzle.Aim?
function Prober:aim_of(start, winning, question)
  local slot, set = question.slot, question.set
  if slot and slot >= self.world.values.cells then return nil end
  if slot then
    local function has(value)
      if set then return not set.has(value) == not question.answer end
      return value.id == question.answer
    end
    if not has(self.world.values.list[0]) then return { has = has, target = slot } end
    return { has = function(value) return not has(value) end, vacant = slot }
  end
  if not set then return nil end
  if question.name == "find" then
    local homes = self:homes(winning, set)
    return homes[1] and { has = set.has, homes = homes }
  end
  local excess = #self:holders(start, set) - #self:holders(winning, set)
  return excess ~= 0 and { has = set.has, surplus = excess > 0 and 1 or -1 } or nil
end

---@param world gridpuzzle.World
---@param state string
---@param pause fun() Called often, between runs of the rule.
---@return gridpuzzle.Aim[] aims None if no win could be made up.
return function(world, state, pause)
  local prober = setmetatable({ world = world, tries = 0, pause = pause }, Prober)
  local start = {}
  for at = 1, #state, ENTRY:packsize() do
    local slot, id = ENTRY:unpack(state, at)
    start[slot] = id
  end
  local winning, questions = prober:make_win(start)
  local aims = {}
  if not winning then return aims end
  for _, question in ipairs(questions) do
    aims[#aims + 1] = prober:aim_of(start, winning, question)
  end
  return aims
end
