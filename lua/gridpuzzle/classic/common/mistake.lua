-- What a known mistake is, and the usual way to write one: as a model of the wrong program.
local lists = require "gridpuzzle.classic.common.lists"

local mistake = {}

---Whether one way of making the mistake could print these words, right or wrong, for this case.
---@alias gridpuzzle.Form fun(case: gridpuzzle.Case, words: string[]): boolean

---@class gridpuzzle.Mistake
---@field name string
---@field advice string What is wrong, and then what is right.
---@field forms gridpuzzle.Form[] Programs differ in details, such as the order of their moves.
---@field shows fun(case: gridpuzzle.Case): boolean Whether it makes this case come out wrong.
---@field sample? fun(random: gridpuzzle.Sampler): table A level likelier than most to show it.

---@param name string
---@param advice string
---@param models (fun(level: table): string|integer)[] each gives the gist of a wrong output
---@param gist? fun(words: string[]): string by default the first word, as paths may differ
---@return gridpuzzle.Mistake
function mistake.modelled(name, advice, models, gist)
  gist = gist or function(words) return words[1] end
  local forms = lists.map(models, function(model)
    return function(case, words) return tostring(model(case.level)) == gist(words) end
  end)
  local function shows(case)
    for _, fits in ipairs(forms) do
      if fits(case, case:right_words()) then return false end
    end
    return true
  end
  return { name = name, advice = advice, forms = forms, shows = shows }
end

return mistake
