-- What the generator places under `gp.grid`, and the characters that a picture may use.
local gp = require "gridpuzzle"
local walker = require "spec.support.walker"

local RULES = [[pieces = "o", walls = "xy", move = function(board)
  local from = board:find "@"
  local to = from:next(board:choose { "L", "R" })
  if to:is "." then from:move_to(to) end
end,]]

local function characters(fields, place)
  local rules, seen = walker(RULES .. fields), {}
  local order =
    { count = 12, size = { 3, 12 }, min_length = 1, max_length = 9, seed = 1, place = place }
  for _, level in ipairs(assert(gp.generate(rules, order)).levels) do
    for char in table.concat(level.rows):gmatch "." do
      seen[char] = char
    end
  end
  return (("#.@DEkoxy "):gsub(".", function(char) return seen[char] or "" end))
end

describe("a random level under gp.grid", function()
  it("has some of every character", function() assert.equal("#.@DEkoxy", characters "") end)

  it("has no other piece but the player, once one piece is named", function()
    assert.equal("#.@DEoxy", characters("", { o = 2 }))
    assert.equal("#.@DEoxy", characters "random_level = { place = { o = 2 } }")
  end)

  it(
    "keeps its pieces and floors when a wall is named",
    function() assert.equal("#.@DEkox", characters "random_level = { place = { x = 1 } }") end
  )

  it(
    "keeps what count demands",
    function() assert.equal("#.@DEkoxy", characters("count = { k = 1 }", { o = 1 })) end
  )

  it("has a border if the empty cell is a space", function()
    local rules = gp.grid {
      pieces = "@",
      floors = "E",
      empty = " ",
      move = function(board)
        local from = board:find "@"
        from:move_to(from:last_free(board:choose { "L", "R", "U", "D" }))
      end,
      win = function(board) return board:find("@").floor == "E" end,
    }
    local made =
      assert(gp.generate(rules, { size = { 5, 5 }, min_length = 2, max_length = 9, seed = 1 }))
    assert.equal("#####", made.levels[1].rows[1])
  end)
end)

describe("the legend of gp.grid", function()
  it("reads one character as another", function()
    local puzzle = assert(walker('legend = { _ = ".", P = "@" }'):load "P_.E")
    assert.same({ "@..E", 3 }, { puzzle:draw(puzzle.start), puzzle:solve().length })
  end)
end)
