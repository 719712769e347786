-- How rules may dress their cells and pieces on a page.
local headings = require "gridpuzzle.base.headings"
local matches = require("gridpuzzle.base.text").matches
local options = require "gridpuzzle.base.options"
local quote = require("gridpuzzle.base.text").quote

---@class gridpuzzle.Look
---@field name? string What the page's legend calls it.
---@field help? string A line that the legend shows with it: how it moves, or what it does.
---@field shape? string One of those in docs/looks.md.
---@field color? string A CSS colour name, or "#rrggbb".
---@field glyph? string A character or two drawn on it.
---@field exit? gridpuzzle.Heading Marks a way out for this piece, at that edge of the board.
---@field after? gridpuzzle.Look The cell's look while it is marked, or `drawn` replaces it.
---@field shut? function Says whether it looks shut. It gets what the rules' `unsolvable` does.

local looks = {}

local PIECE_SHAPES = "ball robot player box tile block car snake ring"
local CELL_SHAPES = "floor void wall plate hole target portal sticky left right up down slash "
  .. "backslash key door doorway crack rubble mine apple domino socket spikes water gate flag"

looks.MOVING = options.set_of(matches(PIECE_SHAPES, "%S+"))
looks.SHAPES = matches(PIECE_SHAPES .. " " .. CELL_SHAPES, "%S+")
table.sort(looks.SHAPES)

local STRING = options.typed "string"

local SCHEMA = {
  name = STRING,
  help = STRING,
  glyph = STRING,
  shape = options.one_of(table.unpack(looks.SHAPES)),
  exit = options.one_of(table.unpack(headings.ALL)),
  color = options.expect('a colour name or "#rrggbb"', function(value)
    if not STRING(value) then return false end
    return value:find "^%a+$" or value:find "^#%x+$" and (#value == 4 or #value == 7)
  end),
}
local WITH_AFTER =
  options.merged(SCHEMA, { after = options.typed "table", shut = options.typed "function" })

---@param caller string
---@param given? table
---@return table<string, gridpuzzle.Look>
function looks.check(caller, given)
  local checked = {}
  for key, look in pairs(given or {}) do
    options.argument(caller, "a key of looks", key, STRING)
    local name = ("%s: looks[%s]"):format(caller, quote(key))
    local copy = options.check(name, look, WITH_AFTER)
    copy.after = copy.after and options.check(name .. ".after", copy.after, SCHEMA)
    checked[key] = copy
  end
  return checked
end

---@param look gridpuzzle.Look
---@return gridpuzzle.Look
local function without_claims(look)
  local copy = options.merged(look)
  copy.help = nil
  copy.shut = nil
  copy.after = look.after and without_claims(look.after)
  return copy
end

---Whether changes give another rule to one of the `cells` that there are.
---@param cells table
---@param changes table
---@return boolean
local function changes_a_cell(cells, changes)
  for _, field in ipairs { "cells", "leave" } do
    local given = changes[field]
    if given == false then return true end
    for char in pairs(type(given) == "table" and given or {}) do
      if cells[char] then return true end
    end
  end
  return false
end

---Drops what a definition tells the player, before changes to what moves or wins may make it false.
---What is said of `cells` holds as long as they all keep their rules.
---@param definition table
---@param changes table
function looks.outdate(definition, changes)
  definition.goal = nil
  local unchanged = definition.cells or {}
  if changes_a_cell(unchanged, changes) then unchanged = {} end
  for key, look in pairs(definition.looks or {}) do
    if not unchanged[key] then definition.looks[key] = without_claims(look) end
  end
end

return looks
