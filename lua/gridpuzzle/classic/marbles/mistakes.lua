-- The marbles as people get them wrong.
local lists = require "gridpuzzle.base.lists"
local merged = require("gridpuzzle.base.options").merged
local mistake = require "gridpuzzle.classic.common.mistake"
local model = require "gridpuzzle.classic.marbles.model"

---@return string[]
local function all_orders()
  local orders = { "" }
  for move in ("DURL"):gmatch "." do
    local longer = {}
    for _, order in ipairs(orders) do
      for at = 0, #order do
        longer[#longer + 1] = order:sub(1, at) .. move .. order:sub(at + 1)
      end
    end
    orders = longer
  end
  return orders
end

---A bug for each way of choosing one value for every switch. False leaves a switch off.
---@param ... [string, any[]] a switch and its values
---@return gridpuzzle.MarbleBug[]
local function every(...)
  local bugs = { {} }
  for _, choice in ipairs { ... } do
    local longer = {}
    for _, value in ipairs(choice[2]) do
      for _, bug in ipairs(bugs) do
        longer[#longer + 1] = merged(bug, { [choice[1]] = value })
      end
    end
    bugs = longer
  end
  return bugs
end

-- Many mistakes depend on the order of the tilts, and on when the visited set is written.
local ANY_ORDER = { "order", all_orders() }
local ANY_TIME = { "marks", { false, "taken", "all but the start" } }

---@param limit number
---@return gridpuzzle.MarbleBug[]
local function depth_first(limit)
  local bugs = every(
    ANY_ORDER,
    { "recurses", { "best", "pruned", "first" } },
    { "marks_past", { 0, -1, 1 } },
    { "leaves_at_win", { false, true } },
    { "marks", { false, "all but the start" } }
  )
  -- With no limit, a stack that marks late would hold a position once for every way to it.
  local times = limit < math.huge and ANY_TIME or { "marks", { false, "all but the start" } }
  local with_stack = every(
    ANY_ORDER,
    { "stack", { "first", "best" } },
    { "skips_deep", { true, false } },
    times
  )
  return lists.append(bugs, with_stack)
end

---The count, and whether a path follows it.
---@param words string[]
---@return string
local function gist(words) return (words[1] or "") .. (words[2] and " path" or "") end

---@param problem gridpuzzle.Problem
---@return gridpuzzle.Mistake[]
return function(problem)
  local mistakes = {}

  ---@param board table
  ---@param bug gridpuzzle.MarbleBug
  ---@return string|integer
  local function answer(board, bug)
    bug.limit = bug.limit or problem.max_moves
    local tilts = model.search(board, bug)
    if problem.is_yes_or_no then return tilts > 0 and 1 or 0 end
    return tilts .. (problem.prints_path and tilts > 0 and " path" or "")
  end

  local function add(name, advice, bugs)
    table.insert(mistakes, mistake.modelled(name, advice, answer, bugs, gist))
  end

  if problem.max_moves == 10 then
    add(
      "eleven-tilts",
      "11 tilts are allowed. A position that took 10 tilts to reach must not be tilted again.",
      { { limit = 11 } }
    )
    add(
      "nine-tilts",
      "Only 9 tilts are allowed. A win on the tenth tilt counts.",
      { { limit = 9 } }
    )
    add(
      "no-tilt-limit",
      "There is no limit of ten tilts, as in problem 15653. Here a board that needs more counts as "
        .. "impossible.",
      { { limit = math.huge } }
    )
  end
  add(
    "depth-per-position",
    "The depth rises for each position taken from the queue. Store a depth with each position.",
    every(ANY_ORDER, { "counts_positions", { true } })
  )
  add(
    "blue-never-follows",
    "The tilt ends when red drops, so blue never follows. Roll blue too: if it drops, that loses.",
    { { red_wins = "first" }, { red_wins = "always" } }
  )
  add(
    "blue-ends-search",
    "Blue dropping ends the whole search. It rules out that one tilt: go on with the others.",
    every(ANY_ORDER, { "blue_aborts", { true } })
  )
  add(
    "visited-red-only",
    "The visited set holds red alone. A position is both marbles: red may wait while blue moves.",
    every(ANY_ORDER, { "seen", { "red" } }, ANY_TIME)
  )
  add(
    "separate-visited-sets",
    "Red and blue have separate visited sets. Keep a set of pairs: old cells make new pairs.",
    every(ANY_ORDER, { "seen", { "either", "both" } }, ANY_TIME)
  )
  add(
    "wrong-marble-steps-back",
    "When both end on one cell, the wrong marble steps back. It is the one that rolled farther.",
    { { wrong_steps_back = true } }
  )
  add(
    "marbles-overlap",
    "The marbles can end on one cell. When they do, move the one that rolled farther back a cell.",
    { { overlaps = true } }
  )
  add(
    "start-cells-are-walls",
    "The cells where the marbles began stay in the way. After noting R and B, make them floor.",
    every { "walls", { "[RB]", "R", "B" } }
  )
  add(
    "depth-first",
    "The search is depth first, with a visited set. A position that is first reached by a long way "
      .. "then blocks the short one: search breadth first.",
    depth_first(problem.max_moves)
  )
  return mistakes
end
