-- Snakebird: eat all the fruit, F, and lead every bird to the exit, E, while everything falls.
local gp = require "gridpuzzle"

local BIRDS, OBJECTS = "RGB", "0123456789"
local THINGS = BIRDS .. OBJECTS

-- Each of these looks at one cell of a thing, so that shapes need not be learned whole.
local steps = {
  shift = function(_, cell, rows, cols) cell:move_to(cell:offset(rows, cols)) end,
  remove = function(_, cell) cell:set "." end,
  meets = function(_, cell, rows, cols, what) return cell:offset(rows, cols):is(what) end,
  leaves_air = function(_, cell, rows, things)
    local below = cell:offset(rows, 0)
    return below.floor ~= "." or not below:is("." .. things)
  end,
  obstacle = function(_, cell, heading, group)
    local next = cell:next(heading)
    return not next:is("." .. group) and next:get()
  end,
}

-- The cells in front go first, and so make room for those behind.
local function shift(board, things, rows, cols)
  local is_backward = rows < 0 or rows == 0 and cols < 0
  local each = is_backward and board.each or board.each_reversed
  each(board, things, "shift", rows, cols)
end

local OFFSETS = { L = { 0, -1 }, R = { 0, 1 }, U = { -1, 0 }, D = { 1, 0 } }

function steps.push(board, group, heading, mover)
  local obstacle = board:each(group, "obstacle", heading, group)
  if not obstacle then return shift(board, group, table.unpack(OFFSETS[heading])) end
  if obstacle == mover or not THINGS:find(obstacle, 1, true) then
    return nil, "that will not budge"
  end
  board:run("push", group .. obstacle, heading, mover)
end

function steps.crawl(board, kind, heading)
  local bird = board:chain(kind)
  if not bird then return nil, "that bird has left" end
  local target = bird.head:next(heading)
  if target:is("#x~" .. kind) then return nil, "the way is blocked" end
  if not target:is "F" then bird:shrink() end
  if target:is(THINGS) then board:run("push", target:get(), heading, kind) end
  bird:grow(heading)
end

function steps.leave(board)
  for _, exit in ipairs(board:cells "E") do
    if exit:is(BIRDS) and not board:has "F" and board:chain(exit:get()).head == exit then
      board:each(exit:get(), "remove")
    end
  end
end

-- What covers each teleporter.
local function riders(board)
  local gates = board:cells "T"
  if not gates[1] then return end
  return gates[1]:is(THINGS) and gates[1]:get(), gates[2]:is(THINGS) and gates[2]:get()
end

-- Sends on what has newly come to cover a teleporter, and says whether anything went.
function steps.teleport(board, ...)
  local gates, before, now = board:cells "T", { ... }, { riders(board) }
  for index, gate in ipairs(gates) do
    local thing, twin = now[index], gates[3 - index]
    local rows, cols = twin.row - gate.row, twin.col - gate.col
    local is_new = thing and thing ~= before[index]
    if is_new and not board:each(thing, "meets", rows, cols, "#x~F" .. THINGS) then
      shift(board, thing, rows, cols)
      return true
    end
  end
end

-- The things that nothing holds up.
local function loose_things(board)
  local held, loose = "", board.things
  repeat
    local before = held
    for thing in loose:gmatch "." do
      local ground = (OBJECTS:find(thing) and "#Fx" or "#F") .. held
      if board:each_reversed(thing, "meets", 1, 0, ground) then
        held, loose = held .. thing, loose:gsub(thing, "")
      end
    end
  until held == before
  return loose
end

-- It goes through every cell, since a puzzle may avoid one.
function steps.drop(_, cell, rows)
  for row = 1, rows do
    cell:offset(row - 1, 0):move_to(cell:offset(row, 0))
  end
end

-- Drops them through plain air, or else by one cell, and says whether there were any.
function steps.fall(board)
  local loose, rows = loose_things(board), 0
  if loose == "" or not board:has(loose) then return false end
  while not board:each_reversed(loose, "leaves_air", rows + 1, loose) do
    rows = rows + 1
  end
  for thing in (rows == 0 and loose or ""):gmatch "." do
    if board:each_reversed(thing, "meets", 1, 0, BIRDS:find(thing) and "x~" or "~") then
      if BIRDS:find(thing) then
        local is_spiked = board:each(thing, "meets", 1, 0, "x")
        return nil, is_spiked and "a bird falls onto the spikes" or "a bird falls into the water"
      end
      board:each(thing, "remove")
    end
  end
  board:each_reversed(loose, "drop", math.max(rows, 1))
  return true
end

function steps.settle(board, teleports, ...)
  if teleports > 20 then return nil, "something falls through the teleporters for ever" end
  board:run "leave"
  if board:cells("T")[1] and board:run("teleport", ...) then
    return board:run("settle", teleports + 1, riders(board))
  end
  local first, second = riders(board)
  if board:run "fall" then board:run("settle", teleports, first, second) end
end

local CRAWLS = "It crawls and pushes, and falls unless something holds it up."

-- One bird on a ledge, among rocks and spikes above the water.
local function random_level(random, order)
  local height, width = table.unpack(order.size or { 7, 8 })
  if height < 4 or width < 4 then return nil, "a level has at least 4 rows and columns" end
  local rows = {}
  local function put(row, col, text)
    rows[row] = rows[row]:sub(1, col - 1) .. text .. rows[row]:sub(col + #text)
  end
  for row = 1, height do
    rows[row] = (row == height and "~" or "."):rep(width)
  end
  for char in (("###x"):rep(height * width // 20) .. "FFE"):gmatch "." do
    put(random(2, height - 1), random(width), char)
  end
  local row, col = random(height - 2), random(width - 2)
  put(row, col, ">>R")
  put(row + 1, col + 1, "#")
  return { rows = rows }
end

return gp.grid {
  chains = BIRDS,
  interchangeable = BIRDS,
  pieces = "F" .. OBJECTS,
  walls = "x~",
  floors = "ET",
  steps = steps,
  setup = function(board)
    local gates, birds, things = board:cells "T", {}, ""
    if #gates ~= 0 and #gates ~= 2 then
      return nil, "a level has two teleporters, or none", gates[1]
    end
    for thing in THINGS:gmatch "." do
      if board:has(thing) then
        things, birds[#birds + 1] = things .. thing, BIRDS:match(thing)
      end
    end
    if not birds[1] then return nil, "there is no bird" end
    board.birds, board.things = birds, things
  end,
  move = function(board)
    local first, second = riders(board)
    board:run("crawl", board:choose(board.birds), board:choose { "L", "R", "U", "D" })
    board:run("settle", 0, first, second)
  end,
  win = function(board) return not board:has(BIRDS) end,
  looks = {
    R = { name = "red bird", color = "red", help = CRAWLS },
    G = { name = "green bird", color = "green", help = CRAWLS },
    B = { name = "blue bird", color = "blue", help = CRAWLS },
    [OBJECTS] = { name = "crate", shape = "block", help = "It can be pushed, and rests on spikes." },
    F = { name = "fruit", shape = "apple", color = "orange", help = "It makes a bird longer." },
    E = {
      name = "exit",
      shape = "flag",
      help = "It opens when no fruit is left.",
      shut = function(board) return board:has "F" end,
    },
    T = { name = "teleporter", shape = "portal", glyph = "", help = "It sends things to its twin." },
    x = { name = "spikes", shape = "spikes", help = "They kill a bird." },
    ["~"] = { name = "water", shape = "water", help = "Whatever falls in is lost." },
  },
  random_level = random_level,
  goal = "Eat all the fruit, and then lead every bird to the exit.",
}
