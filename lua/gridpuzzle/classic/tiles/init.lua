-- The tiles, as the offline judge and the command know them.

---@param result gridpuzzle.TilesResult
---@return string
local function output(result)
  return ("%d\n%s\n"):format(result.length, table.concat(result.path, " "))
end

---@type gridpuzzle.Classic
return {
  name = "tiles",
  problems = { { number = "5213", output = output, prints_path = true } },
  solve = function(...) return require("gridpuzzle.classic.tiles.solver").solve(...) end,
  explain = function(...) return require("gridpuzzle.classic.tiles.checker").explain(...) end,
  inputs = function() return (require "gridpuzzle.classic.tiles.inputs") end,
  recipes = function() return (require "gridpuzzle.classic.tiles.recipes") end,
  smaller = function(...) return require "gridpuzzle.classic.tiles.smaller"(...) end,
  card = function() return (require "gridpuzzle.classic.tiles.card") end,
  mistakes = function() return require "gridpuzzle.classic.tiles.mistakes"() end,
  trace = function() return (require "gridpuzzle.classic.tiles.trace") end,
  recorder = function(...) return require "gridpuzzle.classic.tiles.recorder"(...) end,
}
