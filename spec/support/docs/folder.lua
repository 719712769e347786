-- A reader's folder: a copy of examples/, with this checkout's library and command at hand.
local command = require "spec.support.command"
local page = require "spec.support.docs.page"
local uv = require "luv"

local ROOT = uv.cwd()
local BUILD = assert(uv.fs_realpath(os.getenv "GRIDPUZZLE_BUILD" or "build"))

local quote = command.quote

local ENVIRONMENT = table.concat({
  "PATH=" .. quote(ROOT .. "/bin") .. ':"$PATH"',
  "LUA_PATH_5_4=" .. quote(("%s/lua/?.lua;%s/lua/?/init.lua;%s"):format(ROOT, ROOT, package.path)),
  "LUA_CPATH_5_4=" .. quote(("%s/?.so;%s"):format(BUILD, package.cpath)),
}, " ")

local Folder = {}
Folder.__index = Folder

function Folder.new()
  local folder = setmetatable(command.scratch(), Folder)
  command.shell("cp -R examples " .. quote(folder.path))
  return folder
end

---Returns whether the script succeeded, and all that it wrote, errors included.
function Folder:shell(script)
  local line = ("cd %s && %s bash -c %s 2>&1"):format(quote(self.path), ENVIRONMENT, quote(script))
  local status, output = command.shell(line)
  return status == 0, output
end

function Folder:save(name, lines)
  local parent = name:match "^(.*)/"
  if parent then assert(self:shell("mkdir -p " .. quote(parent))) end
  self.write(name, table.concat(lines, "\n") .. "\n")
end

---Runs a Lua file, which must succeed. Returns a function that gives the lines printed by a range
---of the script's own lines.
function Folder:run_lua(name)
  local runner = ROOT .. "/spec/support/docs/mark_output.lua"
  local ok, output = self:shell(("lua5.4 %s %s"):format(quote(runner), quote(name)))
  if not ok then error(name .. " failed:\n" .. output:gsub("\0%d+\0", ""), 0) end
  return function(first, last)
    local texts = {}
    for line, text in output:gmatch "\0(%d+)\0([^\0]*)" do
      if tonumber(line) >= first and tonumber(line) <= last then texts[#texts + 1] = text end
    end
    return page.lines(table.concat(texts))
  end
end

---Runs commands in one shell. Returns for each the lines that it wrote, with its exit `status`.
function Folder:run_commands(commands)
  local script, results = {}, {}
  for index, entry in ipairs(commands) do
    -- The last step gives $? back, for an `echo $?` that follows.
    script[index] = entry.command .. "\nstatus=$?; printf '\\0%d\\0' $status; (exit $status)"
  end
  local _, output = self:shell(table.concat(script, "\n"))
  for text, status in output:gmatch "([^\0]*)\0(%d+)\0" do
    results[#results + 1] = page.lines(text)
    results[#results].status = tonumber(status)
  end
  if #results < #commands then error("the shell stopped early:\n" .. output, 0) end
  return results
end

return Folder
