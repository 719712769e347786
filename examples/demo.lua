-- `make demo`: an example of each of the three puzzles, and a variant.
local gp = require "gridpuzzle"

---Prints pictures side by side, each under its caption.
---@param frames { caption: string, picture: string }[]
local function show(frames)
  local lines = {}
  for _, frame in ipairs(frames) do
    local width, row = math.max(#frame.caption, #frame.picture:match "[^\n]*"), 0
    for text in (frame.caption .. "\n" .. frame.picture):gmatch "[^\n]+" do
      row = row + 1
      lines[row] = (lines[row] or "") .. "  " .. text .. (" "):rep(width - #text)
    end
  end
  print("\n" .. table.concat(lines, "\n"):gsub(" +\n", "\n"):gsub(" +$", "") .. "\n")
end

---@param puzzle gridpuzzle.Puzzle
---@param moves string[]
local function show_solution(puzzle, moves)
  local frames = { { caption = "start", picture = puzzle:draw(puzzle.start) } }
  for step in puzzle:replay(moves) do
    if step.move then
      frames[#frames + 1] = { caption = step.depth .. ". " .. step.move, picture = step:draw() }
    end
  end
  show(frames)
end

local function snake()
  local game = {
    size = 5,
    apples = { { 1, 2 }, { 1, 4 }, { 3, 4 }, { 3, 3 } },
    turns = { { 3, "R" }, { 5, "R" }, { 6, "R" }, { 7, "R" } },
  }
  local result = assert(gp.solve_snake(game))
  print(
    ("Snake: it eats %d apples, and hits its own %s in second %d."):format(
      result.eaten,
      result.cause,
      result.time
    )
  )
  local frames = {}
  for step in gp.snake_steps(game) do
    frames[step.time] = { caption = step.time .. " s", picture = step:draw() }
  end
  show(frames)
end

local function marbles()
  local board = "5 7  #######  #...#O#  ##....#  #BR#..#  #######"
  local result = assert(gp.solve_marbles(board))
  print(("Marbles: %d tilts drop the red marble, and not the blue."):format(result.length))
  show_solution(assert(gp.rules("marbles"):load(assert(gp.parse_marbles(board)))), result.moves)
end

local function tiles()
  local wall = [[
    5
    4 3   3 1   2 1   6 1   2 4
       5 5   1 3   3 2   3 1
    4 1   1 6   5 3   3 1   2 3
       3 4   1 3   1 3   4 1
    5 5   6 1   1 1   1 1   1 3
  ]]
  for step in gp.tiles_steps(wall) do
    if step.result then
      print(
        ("Tiles: the shortest path over matching halves has %d tiles."):format(step.result.length)
      )
      show { { caption = table.concat(step.result.path, " "), picture = step:draw() } }
    end
  end
end

local function variant()
  local sticky = gp.rules("marbles"):with { cells = { ["~"] = "stop" } }
  print 'A variant in one line: gp.rules("marbles"):with { cells = { ["~"] = "stop" } }'
  local puzzle = assert(sticky:load [[
    #######
    #R.~..#
    #.#.#.#
    #B#O#.#
    #######
  ]])
  show_solution(puzzle, puzzle:solve().moves)
end

snake()
marbles()
tiles()
variant()
print "Next: docs/tutorial.md for rules of your own, docs/student.md to test a judge's solution."
