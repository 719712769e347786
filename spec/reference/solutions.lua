-- Every shortest solution from a position of `search.measure`, by trying every way, and the chance
-- that a player who picks evenly among the legal moves plays one of them.
local function solutions(position)
  if position.won then return { "" }, 1 end
  local list, chance = {}, 0
  for _, move in ipairs(position.left and position.moves or {}) do
    if move[2].left == position.left - 1 then
      local rests, rest_chance = solutions(move[2])
      chance = chance + rest_chance / #position.moves
      for _, rest in ipairs(rests) do
        list[#list + 1] = rest == "" and move[1] or move[1] .. " " .. rest
      end
    end
  end
  return list, chance
end

return solutions
