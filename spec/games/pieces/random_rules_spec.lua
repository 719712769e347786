-- Whatever the rules, the engine's moves are an interpreter's, and its tuned search finds what
-- a textbook search over those moves finds.
local agree = require "spec.support.agree"
local gp = require "gridpuzzle"
local interpret = require "spec.reference.pieces"
local random_rules = require "spec.reference.random_rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"

local THEMES = {
  { "anything", seeds = 63, interpreted = 25, searched = 300 },
  { "tilts", seeds = 63, interpreted = 20, searched = 400 },
  { "two_marbles", seeds = 100, interpreted = 5, searched = 400 },
  { "targets", seeds = 50, interpreted = 20, searched = 600 },
  { "one_ways", seeds = 38, interpreted = 5, searched = 400 },
  { "boxes", seeds = 50, interpreted = 30, searched = 600 },
  { "crowds", seeds = 15, interpreted = 12, searched = 150 },
}

-- Where the textbook search gave up, it has settled every depth up to its horizon. Returns the
-- shortest length, if any, or math.huge if that stays open.
local function agree_so_far(puzzle, positions, horizon)
  local within, win = 0, search.first_win(positions)
  for _, position in ipairs(positions) do
    within = within + (position.depth <= horizon and 1 or 0)
  end
  local counted = gp.analyze(puzzle, { max_moves = horizon }).reachable
  agree.equal(within, counted, "positions within %d moves", horizon)
  if win then
    agree.on_result(puzzle, puzzle:solve(), win.depth, "solve")
    return win.depth
  end
  agree.equal(nil, puzzle:solve({ max_moves = horizon }).length, "a win within %d moves", horizon)
  -- Counting takes no shortcuts, so it stands in for the textbook search further out.
  local analysis = gp.analyze(puzzle, { max_states = 5000 })
  if analysis.status == "limit" then return math.huge end
  agree.on_result(puzzle, puzzle:solve(), analysis.length, "solve, beside analyze")
  return analysis.length
end

for _, theme in ipairs(THEMES) do
  describe("random rules: " .. theme[1], function()
    it("move as the interpreter does, and are searched exactly", function()
      local tally = seeds(theme.seeds, function(note)
        local definition, level, source = random_rules[theme[1]]()
        note('return require("gridpuzzle").pieces ' .. source)
        local puzzle, avoided = assert(gp.pieces(definition):load(note(level)))
        if math.random(8) == 1 then
          local chars = table.concat(level.rows):gsub("[PQS.#+ ]", "")
          avoided = note(chars:match "." or "W")
          puzzle = puzzle:avoiding(avoided)
        end
        local model = interpret(definition, level, avoided)
        agree.on_moves(puzzle, (search.explore(model, theme.interpreted)))

        local positions, horizon = search.explore(agree.model_of(puzzle), theme.searched)
        if #positions < 100 then agree.on_ways_to_search(puzzle) end
        local length
        if horizon then
          length = agree_so_far(puzzle, positions, horizon)
        else
          length = agree.on_graph(puzzle, positions, 25).length
        end
        return not length and "unsolvable" or length > 2 and length < math.huge and "long" or nil
      end)
      assert.is_true(tally.long > 0)
      -- Few crowds have so few positions that all are seen.
      assert.is_true(tally.unsolvable > 0 or theme[1] == "crowds")
    end)
  end)
end
