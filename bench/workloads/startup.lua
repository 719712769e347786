-- A whole run of `solve` on one small level, against `answer`, which loads much less, on the same.
local boards = require "bench.boards"

---@type bench.Workload
return {
  rounds = 30,
  input = function(scale) return boards.marbles(2):rep(scale, "\n") end,
  work = function(input) return select(2, input:gsub("R", "")) end,
  ours = { "solve", "--rules", "marbles", "--json", "-" },
  baseline = { "answer", "13460" },
  check = function(_, ours, baseline)
    assert(ours:match '"length":(%d+)' == baseline:match "%-?%d+", "the two commands disagree")
  end,
}
