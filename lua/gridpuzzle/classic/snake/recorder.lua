-- Records a snake for its replay on a page. Each step is its head's row and column, its heading and
-- its length.
local digits = require "gridpuzzle.engine.scene.digits"
local headings = require "gridpuzzle.base.headings"
local parse_level = require "gridpuzzle.classic.snake.level"

-- The page shows no more rows or columns than this, so it needs no apple further from the snake.
local WINDOW = 24

---@param text string
---@return gridpuzzle.Recorder
return function(text)
  local level = assert(parse_level(text))
  local steps, crash, bottom, right = {}, nil, 1, 1
  return {
    script = "page/assets/trace/snake.js",
    add = function(step)
      local row, col = step.head[1], step.head[2]
      steps[#steps + 1] = digits.list { row, col, headings.NUMBERS[step.heading], step.length }
      bottom, right, crash =
        math.max(bottom, row), math.max(right, col), step.result and step.result.at
    end,
    finish = function()
      local apples = {}
      for _, apple in ipairs(level.apples or {}) do
        if apple[1] <= bottom + WINDOW and apple[2] <= right + WINDOW then
          apples[#apples + 1] = digits.list(apple)
        end
      end
      return {
        size = { rows = level.size, cols = level.size },
        window = { rows = WINDOW, cols = WINDOW },
        apples = table.concat(apples),
        steps = table.concat(steps),
        crash = crash and { row = crash[1], col = crash[2] },
      }
    end,
  }
end
