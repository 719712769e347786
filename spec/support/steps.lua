-- Helpers for the specs of iterators.
local steps = {}

function steps.collect(...)
  local all = {}
  for step in ... do
    all[#all + 1] = step
  end
  return all
end

function steps.result(...)
  local last
  for step in ... do
    last = step
  end
  assert(last.event == "end")
  return last.result
end

return steps
