-- Other threads go on while Lua learns a case, so these rules have new cases in every layer.
local dropping = require "spec.support.dropping"
local gp = require "gridpuzzle"
local level = require "spec.support.picture"
local stored = require "spec.support.stored"
local uv = require "luv"

local LEVEL = level "p..p.. ...... .#..p. ...... p..#.. ....p."
local MOST = 30000

-- A piece that comes to the last row is asked about with a new set, and may become a new value.
local function new_rules(on_case)
  return gp.grid {
    pieces = "pq",
    steps = {
      look = function(board, cell)
        if on_case then on_case() end
        for _, heading in ipairs { "L", "R", "U", "D" } do
          cell:next(heading):is "p"
        end
        board:find "p"
        if cell.row ~= 6 or cell.col ~= 1 or not cell:next("R"):is "q." then return end
        if cell:next("UR"):is "p" then cell:set "q" end
      end,
    },
    move = function(board)
      local cell = board:choose_cell "p"
      local target = cell:next(board:choose { "L", "R", "U", "D" })
      if not target:is "." then return nil, "it is blocked" end
      cell:move_to(target)
      board:run("look", target)
    end,
    win = function() return false end,
  }
end

local function positions(puzzle, threads, most)
  return table.concat(stored(puzzle, { threads = threads, max_states = most }), "|")
end

local function count_threads()
  local tasks = assert(uv.fs_scandir "/proc/self/task")
  local count = 0
  while uv.fs_scandir_next(tasks) do
    count = count + 1
  end
  return count
end

-- A thread that has been joined may be listed for a moment longer.
local function settles_at(expected)
  for _ = 1, 2000 do
    if count_threads() <= expected then return true end
    uv.sleep(1)
  end
  return false
end

describe("threads under gp.grid #threads", function()
  it("store the same positions while the rules are being learned", function()
    local alone = positions(assert(new_rules():load(LEVEL)), 1, MOST)
    for _, threads in ipairs { 2, 4 } do
      assert.is_true(alone == positions(assert(new_rules():load(LEVEL)), threads, MOST))
    end
  end)

  if not uv.fs_stat "/proc/self/task" then return end

  it("store the same positions though the trees are dropped under them", function()
    local before = count_threads()
    local puzzle = assert(new_rules():load(LEVEL))
    local sightings = 0
    local drops = dropping(puzzle, function(count)
      if count_threads() == before then return false end
      sightings = sightings + 1
      return count < 10 and sightings % 50 == 1
    end)
    local states = positions(puzzle, 4, 3 * MOST)
    assert.is_true(drops.count > 0)
    assert.is_true(states == positions(puzzle, 1, 3 * MOST))
  end)

  it("run while Lua does, and never beyond a slice", function()
    local before = count_threads()
    local sightings = 0
    local rules = new_rules(function()
      if count_threads() > before then sightings = sightings + 1 end
    end)
    local search <close> = rules:load(LEVEL):search { threads = 4 }
    while sightings < 20 do
      assert.is_nil(search:run(0.001))
      assert.is_true(settles_at(before))
    end
  end)

  it("end with a search that a rule's error cuts short", function()
    local before = count_threads()
    local rules = new_rules(function()
      if count_threads() > before then error "a late case" end
    end)
    assert.error_matches(function() rules:solve(LEVEL, { threads = 4 }) end, "a late case")
    assert.is_true(settles_at(before))
  end)
end)
