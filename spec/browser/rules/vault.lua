-- Has what the bundled rules lack: thin walls, joined edges, variables and a drawing of its own.
local gp = require "gridpuzzle"

return gp.grid {
  pieces = "@$",
  floors = "D",
  thin_walls = true,
  wrap = true,
  variables = { coins = 0, mood = "poor" },
  move = function(board)
    local from = board:find "@"
    local to = from:next(board:choose { "L", "R", "U", "D" })
    if to:is "#" or to.floor == "D" and board.coins == 0 then return nil, "the way is shut" end
    if to:is "$" then
      board.coins, board.mood = board.coins + 1, "rich"
    end
    from:move_to(to)
  end,
  win = function(board) return board:find("@").floor == "D" end,
  draw = function(board, cell) return cell.floor == "D" and board.coins > 0 and cell:is "." and "_" end,
  looks = { D = { name = "door", shape = "door" }, _ = { name = "open door", shape = "doorway" } },
}
