-- Values as a rule's author would write them, for explanations.
local quote = require("gridpuzzle.base.text").quote

local describe = {}

local BRIEF = 24 -- about how many characters of a table are shown

---@param value any
---@param room number
---@param cells integer[][]
---@return string
local function within(value, room, cells)
  if type(value) == "string" and room == math.huge then
    return (("%q"):format(value):gsub("\n", "n"))
  end
  if type(value) ~= "table" then return quote(value) end
  local class = quote(value):match "gridpuzzle%.(%a+)"
  if class == "GridCell" then
    if value.row == 0 then return "(outside)" end
    cells[#cells + 1] = { value.row, value.col }
    return ("(%d,%d)"):format(value.row, value.col)
  elseif class then
    local at = rawget(value, "head") or rawget(value, "cells")
    return class:lower() .. (at and within(at, room, cells) or "")
  end
  if room < BRIEF / 4 then return "{...}" end
  local items = {}
  for key, item in pairs(value) do
    items[key] = within(item, room / 2, cells)
  end
  local parts = {}
  for index, item in ipairs(items) do
    parts[index] = item
  end
  local named = {}
  for key, item in pairs(items) do
    if not parts[key] then
      local name = type(key) == "string" and key or within(key, room / 2, cells)
      named[#named + 1] = name .. " = " .. item
    end
  end
  table.sort(named)
  table.move(named, 1, #named, #parts + 1, parts)
  local shown = 0
  while shown < #parts and room > 0 do
    shown = shown + 1
    room = room - #parts[shown] - 2
  end
  local rest = shown < #parts and (", and %d more"):format(#parts - shown) or ""
  return "{" .. table.concat(parts, ", ", 1, shown) .. rest .. "}"
end

---@param value any It has no cycle.
---@return string
function describe.whole(value) return within(value, math.huge, {}) end

---@param value any
---@param cells? integer[][] The cells in the value are added.
---@return string
function describe.briefly(value, cells) return within(value, BRIEF, cells or {}) end

---Arguments or results.
---@param cells integer[][]
---@param ... any
---@return string
function describe.list(cells, ...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = within(select(index, ...), BRIEF, cells)
  end
  return table.concat(parts, ", ")
end

return describe
