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

---The leader's session, and their descendants in other sessions.
---@param leader integer
---@return table<integer, true> pids
local function members_of(leader)
  local processes, members = all_processes(), {}
  repeat
    local grew = false
    for _, process in ipairs(processes) do
      if not members[process.pid] and (process.session == leader or members[process.parent]) then
        members[process.pid], grew = true, true
      end
    end
  until not grew
  return members
end

---@param leader integer
function process_tree.kill(leader)
  -- Stopped first, the group starts nothing new and orphans nobody while it is being listed.
  uv.kill(-leader, "sigstop")
  for pid in pairs(members_of(leader)) do
    uv.kill(pid, "sigkill")
  end
  uv.kill(-leader, "sigkill")
end

---Whether any thread of a process is running, or waiting only for a core or a disk.
---@param pid integer
---@return boolean
local function is_busy(pid)
  -- luv frees a listing only as it is read, so it is read to its end.
  local threads, busy = uv.fs_scandir(("/proc/%d/task"):format(pid)), false
  for thread in function() return threads and uv.fs_scandir_next(threads) end do
    local state = read_proc(pid, ("task/%s/stat"):format(thread)):match "^.*%) (%S)"
    busy = busy or state == "R" or state == "D"
  end
  return busy
end

local TICKS_A_SECOND = 100
local CPU_TICKS = "^.*%)" .. (" %S+"):rep(11) .. (" (%d+)"):rep(4)

---What a tree uses, as far as that is known.
---@param leader integer Its own memory does not count.
---@return number cpu_seconds
---@return integer bytes
---@return boolean is_busy
function process_tree.usage(leader)
  local ticks, kilobytes, busy = 0, 0, false
  for pid in pairs(members_of(leader)) do
    -- The time in its own code and in the system's, and the same for the children that have ended.
    for _, part in ipairs { read_proc(pid, "stat"):match(CPU_TICKS) } do
      ticks = ticks + part
    end
    if pid ~= leader then
      kilobytes = kilobytes + (read_proc(pid, "status"):match "VmRSS:%s*(%d+)" or 0)
    end
    busy = busy or is_busy(pid)
  end
  return ticks / TICKS_A_SECOND, kilobytes * 1024, busy
end

return process_tree
