-- usage: lua mark_output.lua SCRIPT
-- Runs a script, and puts "\0LINE\0" before all that it prints: the line that printed it.
local script = arg[1]

local function mark()
  for level = 3, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then return end
    if frame.source == "@" .. script then return io.stdout:write("\0", frame.currentline, "\0") end
  end
end

local function marked(write)
  return function(...)
    mark()
    local result = write(...)
    return result
  end
end

-- luacheck: globals arg print io.write
arg, print, io.write = { [-1] = arg[-1], [0] = script }, marked(print), marked(io.write)
dofile(script)
