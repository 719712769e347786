-- The live game inside a page: a function from a request as JSON to its answer as JSON. The first
-- request brings the rules. A level's id is the JSON of the level, and of what is known of it.
local json = require "gridpuzzle.base.json"
local live = require "gridpuzzle.page.live"
local sandbox = require "gridpuzzle.page.live.sandbox"

-- What a phone can spare.
local LIMITS = { max_memory = 128 << 20, threads = 1 }

local shipped ---@type gridpuzzle.Shipped
local rules ---@type gridpuzzle.Rules?

local game = live.new(function(id)
  rules = rules or sandbox.unpack(shipped)
  local entry = json.decode(id)
  local puzzle, message = rules:load(entry.level)
  return puzzle, message or entry.outlook
end, LIMITS)

---@param text string
---@return string
return function(text)
  local request = json.decode(text)
  shipped = shipped or request.rules
  return json.encode(game:answer(request))
end
