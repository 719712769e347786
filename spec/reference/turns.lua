-- A picture's eight rotations and mirror images, as lists of rows. Arrows and mirrors turn too.
local MIRRORED = { ["<"] = ">", [">"] = "<", ["/"] = "\\", ["\\"] = "/" }
local TRANSPOSED = { ["<"] = "^", ["^"] = "<", [">"] = "v", v = ">" }

local function mirror(rows)
  local turned = {}
  for index, row in ipairs(rows) do
    turned[index] = row:reverse():gsub(".", MIRRORED)
  end
  return turned
end

local function transpose(rows)
  local turned = {}
  for _, row in ipairs(rows) do
    for col, char in row:gmatch "()(.)" do
      turned[col] = (turned[col] or "") .. (TRANSPOSED[char] or char)
    end
  end
  return turned
end

return function(rows)
  local turns = { rows }
  for index = 2, 8 do
    turns[index] = (index % 2 == 0 and mirror or transpose)(turns[index - 1])
  end
  return turns
end
