-- Runs a property for many seeds. GRIDPUZZLE_SEEDS=50 runs fifty times as many, and CI four times.
local MULTIPLIER = tonumber(os.getenv "GRIDPUZZLE_SEEDS" or 1)

local function level_text(level)
  local lines = { table.concat(level.rows, "\n") }
  for _, under in ipairs(level.under or {}) do
    lines[#lines + 1] = "under: " .. table.concat(under, " ")
  end
  for key, value in pairs(level.properties or {}) do
    lines[#lines + 1] = key .. ": " .. value
  end
  return table.concat(lines, "\n")
end

-- `property(note)` draws from `math.random`. The levels and texts that it passes through `note` are
-- shown if it fails. Returns a tally of the words that it returns.
return function(count, property)
  local tally = setmetatable({}, { __index = function() return 0 end })
  for seed = 1, count * MULTIPLIER do
    local notes = {}
    local function note(value)
      notes[#notes + 1] = type(value) == "table" and level_text(value) or value
      return value
    end
    math.randomseed(seed)
    local passed, outcome = pcall(property, note)
    if not passed then
      local message = type(outcome) == "table" and outcome.message or outcome
      error(("seed %d: %s\n%s"):format(seed, tostring(message), table.concat(notes, "\n")), 0)
    end
    if outcome then tally[outcome] = tally[outcome] + 1 end
  end
  return tally
end
