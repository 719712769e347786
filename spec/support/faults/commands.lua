-- The names of all commands, as `--help` lists them.
local command = require "spec.support.command"

local names = {}
for name in select(2, command.run { "--help" }):match("Commands:(.-)\n\n"):gmatch "\n   (%l+)" do
  names[#names + 1] = name
end
return names
