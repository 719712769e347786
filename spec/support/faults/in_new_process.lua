-- Runs Lua code in a process of its own, which finds the modules. Returns status, out, err.
local command = require "spec.support.command"

return function(code, ...)
  local words = { "lua5.4 -" }
  for index, word in ipairs { ... } do
    words[index + 1] = command.quote(word)
  end
  return command.shell(table.concat(words, " "), 'dofile "spec/support/faults/paths.lua"\n' .. code)
end
