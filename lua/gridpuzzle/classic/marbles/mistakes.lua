-- The marbles as people get them wrong.
local lists = require "gridpuzzle.classic.common.lists"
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

---For a mistake whose effect depends on the order in which tilts are tried.
---@param switch string
---@param ... any its values
---@return gridpuzzle.MarbleBug[]
local function in_any_order(switch, ...)
  local bugs = {}
  for _, order in ipairs(all_orders()) do
    for _, value in ipairs { ... } do
      bugs[#bugs + 1] = { order = order, [switch] = value }
    end
  end
  return bugs
end

---A faulty visited set also behaves differently according to when it is written.
---@param bugs gridpuzzle.MarbleBug[]
---@return gridpuzzle.MarbleBug[]
local function marked_at_any_time(bugs)
  local all = { table.unpack(bugs) }
  for _, marks in ipairs { "taken", "all but the start" } do
    for _, bug in ipairs(bugs) do
      all[#all + 1] = { order = bug.order, seen = bug.seen, marks = marks }
    end
  end
  return all
end

---@param problem gridpuzzle.Problem
---@return gridpuzzle.Mistake[]
return function(problem)
  local mistakes = {}

  ---@param name string
  ---@param advice string
  ---@param bugs gridpuzzle.MarbleBug[]
  local function add(name, advice, bugs)
    local models = lists.map(bugs, function(bug)
      bug.limit = bug.limit or problem.max_moves
      return function(board)
        local tilts = model.search(board, bug)
        if problem.is_yes_or_no then return tilts > 0 and 1 or 0 end
        return tilts
      end
    end)
    mistakes[#mistakes + 1] = mistake.modelled(name, advice, models)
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
  end
  add(
    "depth-per-position",
    "The depth rises for each position taken from the queue. Store a depth with each position.",
    in_any_order("counts_positions", true)
  )
  add(
    "blue-never-follows",
    "The tilt ends when red drops, so blue never follows. Roll blue too: if it drops, that loses.",
    { { red_wins = "first" }, { red_wins = "always" } }
  )
  add(
    "blue-ends-search",
    "Blue dropping ends the whole search. It rules out that one tilt: go on with the others.",
    in_any_order("blue_aborts", true)
  )
  add(
    "visited-red-only",
    "The visited set holds red alone. A position is both marbles: red may wait while blue moves.",
    marked_at_any_time(in_any_order("seen", "red"))
  )
  add(
    "separate-visited-sets",
    "Red and blue have separate visited sets. Keep a set of pairs: old cells make new pairs.",
    marked_at_any_time(in_any_order("seen", "either", "both"))
  )
  add(
    "wrong-marble-steps-back",
    "When both end on one cell, the wrong marble steps back. It is the one that rolled farther.",
    { { wrong_steps_back = true } }
  )
  return mistakes
end
