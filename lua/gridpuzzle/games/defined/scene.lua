-- Shows a level of `gp.define`, of which only its drawing is known: as a board if that is one, or
-- else as text.
local Actions = require "gridpuzzle.engine.scene.actions"
local callback = require "gridpuzzle.engine.callback"
local digits = require "gridpuzzle.engine.scene.digits"
local drawing = require "gridpuzzle.engine.scene.drawing"
local shutters = require "gridpuzzle.engine.scene.shutters"
local valid = require("gridpuzzle.base.text").valid

---A view is the number of a text.
---@class gridpuzzle.TextScene: gridpuzzle.Scene
---@field game gridpuzzle.DefinedGame
---@field texts gridpuzzle.Catalog
local Text = {}
Text.__index = Text

function Text:view(state) return self.texts:number(self.game:draw(state)) end

function Text.effects(_, _, _, _, after) return { after and Actions.write(after) } end

function Text:scenery()
  return { text = self:view(self.game.start), texts = self.texts.items, goal = self.game.rules.goal }
end

---A drawing is a board if the rules give looks, if it has the size of the level's picture, or if it
---is a solid rectangle.
---@param game gridpuzzle.DefinedGame
---@return boolean
local function draws_board(game)
  local height, width, is_solid = 0, 0, true
  for row in drawing.lines(valid(game:draw(game.start))) do
    local length = utf8.len(row) --[[@as integer]]
    is_solid = is_solid and not row:find " " and (height == 0 or length == width)
    height, width = height + 1, math.max(width, length)
  end
  if not game.rules.draw or width == 0 then return false end
  local as_level = height == game.level.height and width == game.level.width
  return next(game.rules.looks) ~= nil
    or is_solid and (as_level or height > 1)
    or as_level and height > 1
end

---@param game gridpuzzle.DefinedGame
---@return gridpuzzle.Scene
return function(game)
  if not draws_board(game) then
    return setmetatable({ game = game, texts = digits.catalog() }, Text)
  end
  local rules = game.rules
  -- What `apply` made of its copy before it refused. `draw` may fail on that.
  local function refused(state, move)
    local copy = game:check(state)
    rules.apply(copy, move, game.data)
    return (callback.try(game.draw, game, copy))
  end
  local function ask(rule, state) return rule((game:check(state)), game.data) end
  return shutters(
    drawing.scene(game, rules.looks, rules.goal, refused),
    game.start,
    rules.looks,
    ask
  )
end
