---As `table.concat` for the blocks of a long text. That copies everything twice in one call, during
---which Ctrl-C is not heard; `..` copies once.
---@param blocks string[]
---@return string
return function(blocks)
  local count = #blocks
  local function quarter(index)
    return table.concat(blocks, "", count * (index - 1) // 4 + 1, count * index // 4)
  end
  return quarter(1) .. quarter(2) .. quarter(3) .. quarter(4)
end
