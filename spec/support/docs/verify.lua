-- Runs one block of a page in a folder, and raises unless it does what the page says.
local page = require "spec.support.docs.page"

local ANY_LINES = "..."

local function fits(expected, lines, next_expected, next_line)
  local wanted = expected[next_expected]
  if not wanted then return next_line > #lines end
  if wanted ~= ANY_LINES then
    return wanted == lines[next_line] and fits(expected, lines, next_expected + 1, next_line + 1)
  end
  for resume = next_line, #lines + 1 do
    if fits(expected, lines, next_expected + 1, resume) then return true end
  end
  return false
end

local function joined(lines) return table.concat(lines, "\n") end
local function tidied(lines) return page.lines((joined(lines):gsub("%s+$", ""))) end

local function expect(source, expected, lines)
  if fits(tidied(expected), tidied(lines), 1, 1) then return end
  error(
    ("%s\nThe page says:\n%s\nIt printed:\n%s"):format(source, joined(expected), joined(lines)),
    0
  )
end

local function verify_lua(folder, block)
  local name = block.saved_name or "example.lua"
  folder:save(name, block)
  local printed_by, unclaimed = folder:run_lua(name), 1
  for _, claim in ipairs(page.claims(block)) do
    local source, lines = block[claim.line], printed_by(claim.line, claim.line)
    if #lines > 0 then
      expect(source, claim, lines)
    else -- the arrow stands below a loop or a long call
      expect(source, { ANY_LINES, table.unpack(claim) }, printed_by(unclaimed, claim.line))
    end
    unclaimed = claim.line + 1
  end
end

local function verify_console(folder, block)
  local commands = page.commands(block)
  for index, result in ipairs(folder:run_commands(commands)) do
    local expected = commands[index]
    expect("$ " .. expected.command, expected, result)
    -- A command may fail only where the page shows what it says.
    if result.status ~= 0 and not joined(expected):find "[^.%s]" then
      error(
        ("$ %s\nexited with %d:\n%s"):format(expected.command, result.status, joined(result)),
        0
      )
    end
  end
end

return function(folder, block)
  if block.language == "lua" then return verify_lua(folder, block) end
  if block.language == "console" then return verify_console(folder, block) end
  if block.saved_name then folder:save(block.saved_name, block) end
end
