-- A program that leads a session of its own, and everything that it has started. Where there is
-- no /proc, only its process group is known.
local uv = require "luv"

local process_tree = {}

---@param pid integer
---@param name string
---@return string text empty if the process has gone
local function read_proc(pid, name)
  local file <close> = io.open(("/proc/%d/%s"):format(pid, name))
  return file and file:read "a" or ""
end

---@class gridpuzzle.Process
---@field pid integer
---@field parent? integer
---@field session? integer

---A process can leave a tree but never join one, so each is looked up only once.
---@type table<integer, gridpuzzle.Process>
local known = {}

---@param pid integer
---@return gridpuzzle.Process
local function look_up(pid)
  local parent, session = read_proc(pid, "stat"):match "^.*%) %S (%d+) %d+ (%d+)"
  return { pid = pid, parent = tonumber(parent), session = tonumber(session) }
end

---@return gridpuzzle.Process[]
local function all_processes()
  local list, present, folder = {}, {}, uv.fs_scandir "/proc"
  for name in function() return folder and uv.fs_scandir_next(folder) end do
    local pid = math.tointeger(tonumber(name))
    if pid then
      present[pid] = known[pid] or look_up(pid)
      list[#list + 1] = present[pid]
    end
  end
  known = present
  return list
end

---Kills the leader's group, the rest of its session, and their descendants in other sessions.
---@param leader integer
function process_tree.kill(leader)
  -- Stopped first, the group starts nothing new and orphans nobody while it is being listed.
  uv.kill(-leader, "sigstop")
  local processes, members = all_processes(), {}
  repeat
    local grew = false
    for _, process in ipairs(processes) do
      if not members[process.pid] and (process.session == leader or members[process.parent]) then
        members[process.pid], grew = true, true
        uv.kill(process.pid, "sigkill")
      end
    end
  until not grew
  uv.kill(-leader, "sigkill")
end

---The bytes that a process holds, or 0 if that is not known.
---@param pid integer
---@return integer
function process_tree.memory(pid)
  return math.tointeger(tonumber(read_proc(pid, "status"):match "VmRSS:%s*(%d+)" or 0)) * 1024
end

return process_tree
