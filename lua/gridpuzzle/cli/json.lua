-- Prints results as JSON, an object a line.
local dkjson = require "dkjson"
local options = require "gridpuzzle.base.options"
local output = require "gridpuzzle.cli.output"
local valid = require("gridpuzzle.base.text").valid

local json = {}

-- JSON has no word for infinity, but its readers take a number this large for it.
local INFINITY = setmetatable({}, { __tojson = function() return "1e999" end })

---Also puts INFINITY in the place of math.huge.
---@param value any
---@param keys table<string, true> gains every key, at any depth
local function collect_keys(value, keys)
  if type(value) ~= "table" then return end
  for key, inner in pairs(value) do
    if type(key) == "string" then keys[key] = true end
    if inner == math.huge then value[key] = INFINITY end
    collect_keys(inner, keys)
  end
end

---Keys, nested ones too, come in the given order, and any others by the alphabet after them.
---An empty table is `[]`.
---@param object table
---@param order string[]
function json.line(object, order)
  local others = {}
  collect_keys(object, others)
  for _, key in ipairs(order) do
    others[key] = nil
  end
  local rest = options.sorted_keys(others)
  local keyorder = table.move(rest, 1, #rest, #order + 1, { table.unpack(order) })
  local text = dkjson.encode(object, { keyorder = keyorder }) --[[@as string]]
  output.line(valid(text))
end

return json
