-- A line on standard error that shows how long work is going, when that is a terminal.
local core = require "gridpuzzle.core"
local printable = require("gridpuzzle.base.text").printable
local terminal = require "gridpuzzle.cli.terminal"

local progress = {}

local INTERVAL = 0.1
-- The terminal cuts a long line short, where wrapping would leave its first part behind.
local ERASE, NO_WRAP, WRAP = "\r\27[K", "\27[?7l", "\27[?7h"

---@class gridpuzzle.Progress
---@field private due number
---@field private visible boolean
local Progress = {}
Progress.__index = Progress

---Replaces the line, at most ten times a second, so quick work shows none.
---@param format string
---@param ... any
function Progress:show(format, ...)
  local now = core.now()
  if now < self.due then return end
  self.due, self.visible = now + INTERVAL, true
  io.stderr:write(ERASE .. NO_WRAP .. printable(format:format(...)) .. WRAP)
end

---Call this before printing a result. The next `show` brings the line back.
function Progress:clear()
  if self.visible then io.stderr:write(ERASE) end
  self.visible = false
end

Progress.__close = Progress.clear

---Hold the result in a `<close>` variable, so that the line goes however the work ends.
---@return gridpuzzle.Progress
function progress.start()
  local due = terminal.is_capable "stderr" and core.now() + INTERVAL or math.huge
  return setmetatable({ due = due, visible = false }, Progress)
end

return progress
