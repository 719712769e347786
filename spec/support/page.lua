-- Reads a page's data as its scripts do, but shares no code with what wrote it.
local dkjson = require "dkjson"

local page = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local EFFECTS =
  { "lift", "glide", "jump", "vanish", "paint", "flag", "write", "stage", "shut", "floor" }
local ARGUMENTS =
  { lift = 2, glide = 2, jump = 2, vanish = 0, paint = 3, flag = 2, write = 1, shut = 2, floor = 3 }

function page.data(html)
  return (
    assert(dkjson.decode(html:match '<script id="data" type="application/json">(.-)</script>'))
  )
end

function page.numbers(text)
  local numbers, number, shift = {}, 0, 0
  for char in text:gmatch "." do
    local digit = ALPHABET:find(char, 1, true) - 1
    number, shift = number | (digit & 31) << shift, shift + 5
    if digit < 32 then
      numbers[#numbers + 1], number, shift = number, 0, 0
    end
  end
  return numbers
end

local function reader(text)
  local numbers, at = page.numbers(text), 0
  return function()
    at = at + 1
    return numbers[at]
  end
end

local function runs_of(level)
  local take, runs = reader(level.runs), { {} }
  for code in take do
    local effect = { EFFECTS[code] }
    for index = 1, ARGUMENTS[effect[1]] or 0 do
      effect[index + 1] = take()
    end
    table.insert(code == 0 and runs or runs[#runs], effect)
  end
  return runs
end

-- By number, from 0: each has its move, its reason if it is refused, and a list of effects.
function page.actions(level)
  local take, runs, actions, count = reader(level.actions), runs_of(level), {}, 0
  for word in take do
    local action = { move = level.words[word + 1], reason = level.words[take()] }
    for number in take do
      if number == 0 then break end
      table.move(runs[number], 1, #runs[number], #action + 1, action)
    end
    actions[count], count = action, count + 1
  end
  return actions
end

-- Each position has a distance, and a list of { action, target }.
function page.positions(level)
  local take, actions, positions, last =
    reader(level.graph), page.actions(level), {}, { [0] = 1, 1 }
  for way in take do
    local position = { way = way }
    for index = 1, take() do
      local action = actions[take()]
      local code = not action.reason and take()
      if code then
        last[code & 1] = last[code & 1] + (code & 2 == 0 and code >> 2 or -(code >> 2) - 1)
      end
      position[index] = { action = action, target = code and last[code & 1] or nil }
      if code and level.costs then position[index].cost = level.costs[take() + 1] end
    end
    positions[#positions + 1] = position
  end
  local function distance_of(position)
    if position.way < 2 then return position.way == 1 and 0 or math.huge end
    local best = position[position.way - 1]
    position.distance = position.distance or (best.cost or 1) + distance_of(positions[best.target])
    return position.distance
  end
  for _, position in ipairs(positions) do
    position.distance = distance_of(position)
  end
  return positions
end

-- A scene has the look of each cell, and the look of the piece on each, both by cell number.
function page.start(level)
  local scene = { cells = page.numbers(level.cells), pieces = {} }
  for _, piece in ipairs(level.pieces or {}) do
    scene.pieces[(piece.row - 1) * level.cols + piece.col] = piece.look
  end
  return scene
end

function page.after(level, scene, action)
  local cells, pieces, carried = table.move(scene.cells, 1, #scene.cells, 1, {}), {}, {}
  for cell, look in pairs(scene.pieces) do
    pieces[cell] = look
  end
  for _, effect in ipairs(action) do
    local name, cell = effect[1], effect[3] and (effect[2] - 1) * level.cols + effect[3]
    if name == "paint" then cells[cell] = effect[4] end
    if name == "lift" then
      carried[#carried + 1], pieces[cell] = { look = assert(pieces[cell]) }, nil
    end
    if name == "glide" or name == "jump" or name == "vanish" then carried[#carried].cell = cell end
  end
  for _, piece in ipairs(carried) do
    if piece.cell then pieces[piece.cell] = piece.look end
  end
  return { cells = cells, pieces = pieces }
end

return page
