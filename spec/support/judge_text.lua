-- Writes levels as the judge's text.
local judge_text = {}

local function add_list(lines, list)
  lines[#lines + 1] = #list
  for _, pair in ipairs(list) do
    lines[#lines + 1] = pair[1] .. " " .. pair[2]
  end
end

function judge_text.snake(level)
  local lines = { level.size }
  add_list(lines, level.apples)
  add_list(lines, level.turns)
  return table.concat(lines, "\n") .. "\n"
end

function judge_text.marbles(level)
  return ("%d %d\n%s\n"):format(#level.rows, #level.rows[1], table.concat(level.rows, "\n"))
end

function judge_text.tiles(level)
  local lines = { level.size }
  for index = 1, #level.halves, 2 do
    lines[#lines + 1] = level.halves[index] .. " " .. level.halves[index + 1]
  end
  return table.concat(lines, "\n") .. "\n"
end

return judge_text
