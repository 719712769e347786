-- Every use of Lua's debug library. A host may have removed it, or a part of it; messages then go
-- without their file and line, and nothing else changes.
local debugging = {}

local debug = rawget(_ENV, "debug") or {}
local getinfo = debug.getinfo or function() end

-- How the names of the library's own chunks begin, whether they came from files or from memory.
local LIBRARY = (getinfo(1, "S") or { source = "" }).source:match "^(.*)base[/.\\]debugging"

---@param frame debuginfo
---@return boolean
local function is_users(frame)
  if frame.what == "C" or not LIBRARY then return frame.what ~= "C" end
  -- The bundled rule files are written as a user's are.
  return frame.source:sub(1, #LIBRARY) ~= LIBRARY
    or frame.source:find("^rules", #LIBRARY + 1) ~= nil
end

---Where a function is written, as `file:line`.
---@param written function
---@return string?
function debugging.defined_at(written)
  local info = getinfo(written, "S")
  return info and ("%s:%d"):format(info.short_src, info.linedefined)
end

---The `file:line` from which the running function was called.
---@return string?
function debugging.called_from()
  local frame = getinfo(3, "Sl")
  return frame and ("%s:%d"):format(frame.short_src, frame.currentline)
end

---The function that will get the results of the running one's caller.
---@return function?
function debugging.callers_caller()
  local frame = getinfo(4, "f")
  return frame and frame.func
end

---The level at which `error` names the nearest caller outside this library, or 0 to name none.
---@return integer
function debugging.users_level()
  for level = 2, math.maxinteger do
    local frame = getinfo(level + 1, "S")
    if not frame then break end
    if is_users(frame) then return level end
  end
  return 0
end

---For a message handler: the user's own frames, down to the call of `outermost`.
---@param outermost function
---@return string[] lines
function debugging.users_frames(outermost)
  local lines = {}
  for level = 3, 40 do
    local frame = getinfo(level, "Slnf")
    if not frame or frame.func == outermost then break end
    if is_users(frame) then
      local name = frame.name and ("function '%s'"):format(frame.name) or "the rules"
      lines[#lines + 1] = ("%s:%d: in %s"):format(frame.short_src, frame.currentline, name)
    end
  end
  return lines
end

---The line on which a function begins.
---@param written function
---@return debuginfo?
function debugging.first_line(written)
  local info = getinfo(written, "S")
  if info then info.currentline = info.linedefined end
  return info
end

---@param level integer
---@return debuginfo?
local function users_frame(level)
  local frame = getinfo(level, "Sl")
  return frame and is_users(frame) and frame or nil
end

---Makes a switch. While it is on, `on_line` hears of each line that the user's code comes to, or
---comes back to. A host's hook goes on counting; if it is in C, it stays and no line is heard of.
---@param on_line fun(line: debuginfo)
---@param on_failure fun(raised: any) For a lack of memory, which must not stop its switching off.
---@return fun(is_on: boolean)
function debugging.follower(on_line, on_failure)
  local hook, mask, count = (debug.gethook or function() return "unknown" end)()
  if not debug.sethook or type(hook) == "string" then
    return function() end
  end
  local function follow(event)
    if event == "count" then return hook(event) end
    local finished, frame = pcall(users_frame, event == "line" and 4 or 5)
    if not finished then return on_failure(frame) end
    if frame then on_line(frame) end
  end
  return function(is_on) debug.sethook(is_on and follow or hook, is_on and "lr" or mask, count) end
end

---The name of the outermost of some functions that is running.
---@param functions table<string, function>
---@return string?
function debugging.running(functions)
  local found
  for level = 2, 200 do
    local frame = getinfo(level, "f")
    if not frame then break end
    for name, candidate in pairs(functions) do
      if candidate == frame.func then found = name end
    end
  end
  return found
end

---@type fun(message: string, level: integer): string
debugging.traceback = debug.traceback or function(message) return message end

return debugging
