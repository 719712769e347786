-- Each tool on 1,000 small levels and on 10,000, under each kind of rules. The time should grow
-- tenfold.
local gp = require "gridpuzzle"
local new_random = require "gridpuzzle.base.random"
local skating = require "spec.support.skating"

local SMALL, LARGE = 1000, 10000

---@param use fun(puzzle: gridpuzzle.Puzzle): any
---@return fun(rules: gridpuzzle.Rules, levels: gridpuzzle.Level[])
local function on_each(use)
  return function(rules, levels)
    for _, level in ipairs(levels) do
      use((assert(rules:load(level))))
    end
  end
end

local TOOLS = {
  { "solve", on_each(function(puzzle) puzzle:solve() end) },
  { "analyze", on_each(gp.analyze) },
  { "map", on_each(gp.map) },
  { "dot", on_each(gp.dot) },
  { "compare", function(rules, levels) gp.compare(rules, rules, levels) end },
  { "merge", gp.merge },
  { "tidy", gp.tidy },
  { "export", gp.export },
  { "html", gp.html },
}

---Sliding levels all have one skeleton, which is the worst case for `merge`.
---@param count integer
---@return gridpuzzle.Level[]
local function shuffles(count)
  local random, levels = new_random(1), {}
  for index = 1, count do
    local tiles, gap, last = { ("123456789ABCDEF0"):byte(1, -1) }, 16, nil
    for _ = 1, 30 do
      local to = gap + ({ -1, 1, -4, 4 })[random(4)]
      if
        tiles[to]
        and to ~= last
        and (math.abs(to - gap) == 4 or (to - 1) // 4 == (gap - 1) // 4)
      then
        tiles[gap], tiles[to], last, gap = tiles[to], tiles[gap], gap, to
      end
    end
    levels[index] = { rows = { string.char(table.unpack(tiles)):match "(....)(....)(....)(....)" } }
  end
  return levels
end

---@param name string
---@param work fun(count: integer)
local function report(name, work)
  local seconds = {}
  for index, count in ipairs { SMALL, LARGE } do
    collectgarbage()
    local began = os.clock()
    work(count)
    seconds[index] = os.clock() - began
  end
  print(("%-16s %8.3f %8.3f %7.1f"):format(name, seconds[1], seconds[2], seconds[2] / seconds[1]))
  io.stdout:flush()
end

---@param kind string
local function measure(kind)
  local rules, packs = skating.rules[kind], {}
  report(kind .. " generate", function(count)
    packs[count] = assert(gp.generate(rules, { size = { 4, 6 }, count = count })).levels
    assert(#packs[count] == count, "too few levels")
  end)
  for _, tool in ipairs(TOOLS) do
    report(kind .. " " .. tool[1], function(count) tool[2](rules, packs[count]) end)
  end
end

---@param only? string One kind of rules, or "sliding".
return function(only)
  print "\ntool                1,000   10,000  x time"
  for _, kind in ipairs(only and { only } or { "pieces", "grid", "define", "sliding" }) do
    if kind == "sliding" then
      report("sliding merge", function(count) gp.merge(gp.rules "sliding", shuffles(count)) end)
    else
      measure(kind)
    end
  end
end
