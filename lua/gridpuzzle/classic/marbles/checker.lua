-- Says why an output for the marbles is wrong.
local solver = require "gridpuzzle.classic.marbles.solver"
local text = require "gridpuzzle.base.text"
local words = require "gridpuzzle.classic.common.words"

local ILLEGAL = {
  ["blue fell"] = "drops blue",
  ["nothing moves"] = "moves nothing",
  ["the puzzle is already won"] = "comes after the win",
}

---@param count integer
---@return string
local function tilts(count) return text.count(count, "tilt") end

---What is true of a board, to set against a wrong claim.
---@param case gridpuzzle.Case
---@return string
local function truth(case)
  local result = case.result
  if result.status == "solved" then
    return ("the shortest win takes %s (%s)"):format(
      tilts(result.length),
      table.concat(result.moves)
    )
  end
  result = assert(solver.solve(case.text, { max_moves = math.huge }))
  if result.status == "unsolvable" then return "no tilts win" end
  if result.status == "limit" then return "no win takes 10 tilts or fewer" end
  return ("the shortest win takes %s, and only 10 are allowed"):format(tilts(result.length))
end

---@param case gridpuzzle.Case
---@param path string
---@return string? reason why these tilts do not win
local function replay(case, path)
  local stray = path:match "[^LRUD][\128-\191]*"
  if stray then
    return ("%s is not a tilt: the path is made of L, R, U and D"):format(text.quote(stray))
  end
  local result
  for step in solver.replay(case.text, path) do
    result = step.result
  end
  ---@cast result table
  if result.status == "unfinished" then return "red is still on the board after the last tilt" end
  if result.status == "illegal" then
    return ("tilt %d %s"):format(result.at, ILLEGAL[result.reason] or result.reason)
  end
end

---@param case gridpuzzle.Case
---@param count integer
---@param printed string[]
---@return string? reason
local function explain_path(case, count, printed)
  local path, best = printed[2], case.result.length
  if printed[3] and #path == 1 and printed[3]:find "^[LRUD]$" then
    return "the tilts must be one word, with no spaces between them"
  end
  local reason = replay(case, path)
  if reason then return reason end
  if #path ~= count then
    return ("the count is %d, but the path has %s"):format(count, tilts(#path))
  end
  if count > 10 then
    return ("this wins, but in %d tilts, and only 10 are allowed"):format(count)
  end
  if count > best then
    return ("this wins, but in %d tilts, and %d is possible"):format(count, best)
  end
  return words.surplus(printed, 2)
end

---@param case gridpuzzle.Case
---@param printed string[]
---@return string? reason
return function(case, printed)
  local number, reason = words.number(printed[1])
  if not number then return reason end
  local has_path = case.problem.prints_path and number > 0
  if has_path and printed[2] then return explain_path(case, number, printed) end
  local right = case:right_words()[1]
  if printed[1] ~= right then
    return ("the answer is %s, not %d: %s"):format(right, number, truth(case))
  end
  if has_path then return "the count is right, but the path is missing" end
  return words.surplus(printed, 1)
end
