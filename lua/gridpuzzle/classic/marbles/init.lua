-- The marbles, as the offline judge and the command know them.

---@param result gridpuzzle.Result
---@return string
local function yes_or_no(result) return result.status == "solved" and "1\n" or "0\n" end

---@param result gridpuzzle.Result
---@return string
local function length(result) return (result.length or -1) .. "\n" end

---@param result gridpuzzle.Result
---@return string
local function length_and_path(result)
  return length(result) .. (result.moves and table.concat(result.moves) .. "\n" or "")
end

---@type gridpuzzle.Classic
return {
  name = "marbles",
  problems = {
    { number = "13459", output = yes_or_no, max_moves = 10, is_yes_or_no = true },
    { number = "13460", output = length, max_moves = 10 },
    { number = "15644", output = length_and_path, max_moves = 10, prints_path = true },
    { number = "15653", output = length, max_moves = math.huge },
  },
  solve = function(...) return require("gridpuzzle.classic.marbles.solver").solve(...) end,
  explain = function(...) return require "gridpuzzle.classic.marbles.checker"(...) end,
  inputs = function() return (require "gridpuzzle.classic.marbles.inputs") end,
  recipes = function() return (require "gridpuzzle.classic.marbles.recipes") end,
  smaller = function(...) return require "gridpuzzle.classic.marbles.smaller"(...) end,
  card = function(...) return require "gridpuzzle.classic.marbles.card"(...) end,
  mistakes = function(...) return require "gridpuzzle.classic.marbles.mistakes"(...) end,
  trace = function() return (require "gridpuzzle.classic.marbles.trace") end,
  recorder = function(...) return require "gridpuzzle.classic.marbles.recorder"(...) end,
}
