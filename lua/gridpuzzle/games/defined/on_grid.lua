-- Searches a level of `gp.define` through its `grid` rules, and answers in its own states. The two
-- must draw a position alike and name their moves alike.
local callback = require "gridpuzzle.engine.callback"
local quote = require("gridpuzzle.base.text").quote
local rules = require "gridpuzzle.engine.rules"

---The grid's search, with the two methods that speak of states changed.
---@param game gridpuzzle.DefinedGame
---@param grid gridpuzzle.Game
---@param driver gridpuzzle.Driver
---@param from any
---@return gridpuzzle.core.Search
local function translated(game, grid, driver, from)
  local handle, states, own = driver.handle, { from }, {}
  function own.find(_, state)
    local read = grid:read(game:draw(state))
    return read and handle:find(read)
  end
  -- A state is made by the rules' own moves, from the nearest one that is known.
  function own.state(_, id)
    local path = { id }
    while states[path[1]] == nil do
      table.insert(path, 1, handle:parent(path[1]))
    end
    for index, move in ipairs((driver:solution(path))) do
      states[path[index + 1]] = game:attempt(states[path[index]], move)
      if states[path[index + 1]] == nil then
        error(
          callback.at(game.rules.apply, "apply refuses a move of the grid rules, " .. quote(move)),
          0
        )
      end
    end
    return (game:check(states[id]))
  end
  return setmetatable(own, {
    __index = function(_, name)
      own[name] = function(_, ...) return handle[name](handle, ...) end
      return own[name]
    end,
  }) --[[@as gridpuzzle.core.Search]]
end

---@param game gridpuzzle.DefinedGame
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Driver? driver nil if the rules' own functions must do it.
return function(game, from, settings)
  if settings.narrates then return nil end
  if game.grid_game == nil then
    game.grid_game = rules.game(game.rules.grid --[[@as gridpuzzle.Rules]], game.level) or false
  end
  local grid = game.grid_game
  if not grid then return nil end
  local start = game:key(from) == game:key(game.start) and grid.start or grid:read(game:draw(from))
  local driver = start and grid:drive(start, settings)
  return driver
    and {
      handle = translated(game, grid, driver, from),
      advance = function(_, seconds) driver:advance(seconds) end,
      solution = function(_, ids) return driver:solution(ids) end,
    }
end
