-- Calls a public function, and uses whatever it returns. Gives the error if the library stumbled.
local gp = require "gridpuzzle"
local levels = require "spec.support.faults.levels"
local odd = require "spec.support.faults.odd"

local MOST_INSTRUCTIONS, MOST_STEPS, LIMITS = 300000, 20, { max_states = 50 }
local PICTURES =
  { "Pc.\n..c", levels.marbles, levels.gadgets, levels.sokoban, levels.sliding, "@.E~a" }

local function use(callee, arguments)
  local result = callee(table.unpack(arguments, 1, arguments.n))
  for _ = 1, type(result) == "function" and MOST_STEPS or 0 do
    local step = result()
    if not step then break end
    step:draw()
  end
  if getmetatable(result) ~= getmetatable(gp.rules "marbles") then return end
  for _, picture in ipairs(PICTURES) do
    local puzzle = result:load(picture)
    if puzzle then puzzle:draw(puzzle.start) end
    if puzzle then puzzle:solve(LIMITS) end
  end
end

return function(callee, arguments)
  local worker = coroutine.create(use)
  -- A changed limit may ask for work without end.
  debug.sethook(worker, function() error("enough", 0) end, "", MOST_INSTRUCTIONS)
  local finished, raised = coroutine.resume(worker, callee, arguments)
  coroutine.close(worker)
  return not finished and odd.is_stumble(raised) and raised or nil
end
