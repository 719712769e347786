-- Drops what a puzzle under `gp.grid` has learned, at suspensions of its next search.
local runs = require "gridpuzzle.games.grid.runs"

---@param is_due fun(drops: integer): boolean Asked at each suspension.
---@return { count: integer } drops
return function(puzzle, is_due)
  local game = puzzle.game
  local drops = { count = 0 }
  function game.drive(...)
    game.drive = nil
    local driver = game.drive(...)
    local teach = driver.teach
    function driver.teach(...)
      if driver.handle:missed() and is_due(drops.count) then
        drops.count = drops.count + 1
        runs.forget(game.world)
      end
      return teach(...)
    end
    return driver
  end
  return drops
end
