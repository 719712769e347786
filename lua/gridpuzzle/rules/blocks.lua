-- Klotski: slide rigid blocks until A stands on the goal. Only A may pass a gate, -.
local gp = require "gridpuzzle"

local function fits(block)
  for _, cell in ipairs(block.cells) do
    if cell.floor == "-" and block.kind ~= "A" then return false end
  end
  return block:fits()
end

return gp.grid {
  blocks = { "A", "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" },
  floors = "-",
  setup = function(board)
    local corner, first = board:named_cell "goal", board:find "A"
    if not first then return nil, "there is no block A" end
    if not corner then return nil, 'the line "goal: ROW COL" is missing' end
    local block = first:block()
    board.goal = block:offset(corner.row - block.row, corner.col - block.col)
  end,
  move = function(board)
    local block = board:choose_block()
    block:lift()
    local paths, ends, seen = { [0] = "" }, { [""] = block }, { [block] = true }
    local index = 0
    while paths[index] do
      for _, heading in ipairs { "L", "R", "U", "D" } do
        local next = ends[paths[index]]:next(heading)
        if not seen[next] and fits(next) then
          local path = paths[index] .. heading
          paths[#paths + 1], ends[path], seen[next] = path, next, true
        end
      end
      index = index + 1
    end
    ends[board:choose(paths)]:put()
  end,
  win = function(board) return board.goal:is_there() end,
  looks = {
    A = { name = "block A", color = "red" },
    B = {
      name = "block",
      help = "It slides through free cells. Any way, however long, is one move.",
    },
    ["-"] = { name = "gate", shape = "gate", help = "Only A may pass it." },
  },
  goal = "Slide the blocks until A stands on its goal.",
}
