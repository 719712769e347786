-- Shows a level of `gp.grid` by its drawing.
local drawing = require "gridpuzzle.engine.scene.drawing"

---@param game gridpuzzle.GridGame
---@return gridpuzzle.Scene
return function(game) return drawing.scene(game, game.world.spec.looks, game.world.spec.goal) end
