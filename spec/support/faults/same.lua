-- Whether two results are equal, but for their counts of states, which no promise covers.
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for _, side in ipairs { a, b } do
    for key in pairs(side) do
      if key ~= "states" and not same(a[key], b[key]) then return false end
    end
  end
  return true
end

return same
