-- A game in the terminal. It has no rules of its own: it asks the puzzle that the solver searches.
-- usage: lua5.4 examples/play.lua [RULES PACK]
local gp = require "gridpuzzle"

local rules = gp.rules(arg[1] or "sokoban")
local levels = assert(gp.read_pack(arg[2] or arg[0]:gsub("play.lua$", "levels/sokoban.txt")))

---@param puzzle gridpuzzle.Puzzle
---@param state any
---@return string
local function advice(puzzle, state)
  local move, left = puzzle:hint(state, { max_seconds = 1 })
  if move then return ("Try %s: %d to go."):format(move, left) end
  return left == "unsolvable" and "This is a dead end: undo." or "No idea."
end

---@param puzzle gridpuzzle.Puzzle
---@return boolean won False if the player has left.
local function play(puzzle)
  local history = { puzzle.start }
  while not puzzle:won(history[#history]) do
    local state = history[#history]
    io.write(puzzle:draw(state), "\n", table.concat(puzzle:moves(state), " "), ", hint or undo? ")
    local word = io.read()
    if not word then return false end
    if word == "hint" then
      print(advice(puzzle, state))
    elseif word == "undo" then
      history[math.max(#history, 2)] = nil
    else
      local reached, reason = puzzle:apply(state, word:upper())
      history[#history + 1] = reached
      if reason then print("No: " .. reason .. ".") end
    end
  end
  print(("Won in %d moves.\n"):format(#history - 1))
  return true
end

for _, level in ipairs(levels) do
  print(level.name or "")
  if not play(assert(rules:load(level))) then break end
end
print()
