-- A level's `solution:` property, which is the solution that its designer intends.
local steps = require "gridpuzzle.engine.steps"

local intended = {}

---@param game gridpuzzle.Game
---@param text string
---@param pattern string What one move looks like.
---@return gridpuzzle.Replayed
local function play(game, text, pattern)
  local moves, result = {}, nil
  for move in text:gmatch(pattern) do
    moves[#moves + 1] = move
  end
  for step in steps.of_replay("solution", game, game.start, moves) do
    result = step.result
  end
  return result --[[@as gridpuzzle.Replayed]]
end

---Plays a solution as people write one: moves with spaces between, or headings run together in
---either case, as Sokoban's are.
---@param game gridpuzzle.Game
---@param text string
---@return integer? length If it wins.
---@return string? fault Otherwise.
function intended.play(game, text)
  local result = play(game, text, "%S+")
  if result.status ~= "solved" and not text:upper():find "[^LRUD%s]" then
    local by_letter = play(game, text:upper(), "%S")
    if by_letter.status == "solved" or by_letter.length >= result.length then result = by_letter end
  end
  if result.status == "solved" then return result.length end
  if not result.at then return nil, "it ends without a win" end
  return nil, ("move %d is illegal: %s"):format(result.at, result.reason)
end

return intended
