-- The message that a function raises. Unlike luassert's `error_matches`, it keeps the place.
return function(action, ...)
  local finished, message = pcall(action, ...)
  assert(not finished, "nothing was raised")
  return message
end
