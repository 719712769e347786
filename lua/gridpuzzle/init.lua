-- The public API. Each function loads its module on first use, to keep start-up short.

---@class gridpuzzle
local gp = {}

gp.version = "0.1.0"

---Checks a marble board, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.MarblesLevel? level
---@return string? message
function gp.parse_marbles(input) return require("gridpuzzle.marbles.parse").level(input) end

---Checks a wall of tiles, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesLevel? level
---@return string? message
function gp.parse_tiles(input) return require("gridpuzzle.tiles.parse").level(input) end

return gp
