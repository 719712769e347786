-- One small game, written in each of the three ways and once more as a reference. The skater, @,
-- slides until a wall or the edge stops it, must come to rest on a target, t, and must not meet a
-- crack, x.
local canvas = require "spec.reference.canvas"
local gp = require "gridpuzzle"

local HEADINGS = { "L", "R", "U", "D" }
local STEPS = { L = { 0, -1 }, R = { 0, 1 }, U = { -1, 0 }, D = { 1, 0 } }

local function char_at(rows, row, col) return col > 0 and (rows[row] or ""):sub(col, col) or "" end

local function slide(rows, from, heading)
  local row, col, step = from[1], from[2], STEPS[heading]
  while char_at(rows, row + step[1], col + step[2]):find "[^#]" do
    row, col = row + step[1], col + step[2]
    if char_at(rows, row, col) == "x" then return nil, "the ice cracks" end
  end
  return { row, col }
end

local skating = { rules = {} }

skating.rules.pieces = gp.pieces {
  move = "player",
  pieces = { ["@"] = "player" },
  cells = { ["#"] = "block", t = "pass", x = "lose" },
  count = { player = 1 },
  win = { on = { player = "t" } },
  random_level = { place = { t = 1, x = 1 } },
}

skating.rules.define = gp.define {
  start = function(level) return level:find_all("@")[1] end,
  moves = function() return HEADINGS end,
  apply = function(at, heading, level) return slide(level.rows, at, heading) end,
  won = function(at, level) return level:at(at[1], at[2]) == "t" end,
  draw = function(at, level)
    local rows = {}
    for row, text in ipairs(level.rows) do
      text = text:gsub("@", ".")
      rows[row] = row == at[1] and text:sub(1, at[2] - 1) .. "@" .. text:sub(at[2] + 1) or text
    end
    return rows
  end,
  random_level = function(random, order)
    local height, width = table.unpack(order.size or { 8, 8 })
    local cells, rows = {}, {}
    for char in (("#"):rep(height * width // 4) .. "xt@"):gmatch "." do
      cells[random(height * width)] = char
    end
    for cell = 1, height * width do
      local row = (cell - 1) // width + 1
      rows[row] = (rows[row] or "") .. (cells[cell] or ".")
    end
    return { rows = rows }
  end,
}

skating.rules.grid = gp.grid {
  pieces = "@",
  floors = "tx",
  count = { ["@"] = 1 },
  move = function(board)
    local heading, skater = board:choose(HEADINGS), board:find "@"
    while not skater:next(heading):is "#" do
      skater:move_to(skater:next(heading))
      skater = skater:next(heading)
      if skater.floor == "x" then return nil, "the ice cracks" end
    end
  end,
  win = function(board) return board:find("@").floor == "t" end,
}

-- A model for `spec.reference.search`.
function skating.model(level)
  local model = {
    key = function(at) return at[1] .. "," .. at[2] end,
    won = function(at) return char_at(level.rows, at[1], at[2]) == "t" end,
  }
  for row, text in ipairs(level.rows) do
    model.start = text:find "@" and { row, (text:find "@") } or model.start
  end
  function model.successors(at)
    local list = {}
    for _, heading in ipairs(HEADINGS) do
      local reached = slide(level.rows, at, heading)
      if reached and model.key(reached) ~= model.key(at) then
        list[#list + 1] = { heading, reached }
      end
    end
    return list
  end
  return model
end

function skating.level()
  return canvas(math.random(4, 7), math.random(4, 7)):scatter("@tttx"):sprinkle("#", 0.22):level()
end

return skating
