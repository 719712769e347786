-- Reads the examples out of a Markdown page, and what each claims to print.
local page = {}

---The lines of a text, without trailing spaces and with tabs as two spaces.
function page.lines(text)
  local lines = {}
  for line in text:gsub("[^\n]$", "%0\n"):gmatch "(.-)\n" do
    lines[#lines + 1] = line:gsub("\t", "  "):match "^(.-)%s*$"
  end
  return lines
end

local function saved_name(block, lead_in)
  if block.language == "lua" then return (block[1] or ""):match "^%-%- ([%w_./-]+%.lua)$" end
  if block.language ~= "console" then return lead_in:match "`([%w_./-]+%.%w+)`:$" end
end

---Each fenced block as a list of lines, with its `language`, `line` and any `saved_name`.
function page.blocks(markdown)
  local blocks, block, indent, lead_in, number = {}, nil, 0, "", 0
  for line in (markdown .. "\n"):gmatch "(.-)\n" do
    number = number + 1
    local spaces, language = line:match "^( *)```(%S*)%s*$"
    if block and language then
      block.saved_name = saved_name(block, lead_in)
      blocks[#blocks + 1], block, lead_in = block, nil, ""
    elseif block then
      block[#block + 1] = line:sub(indent + 1)
    elseif language then
      block, indent = { language = language, line = number }, #spaces
    elseif line:find "%S" then
      lead_in = line
    end
  end
  assert(not block, "a fenced block is never closed")
  return blocks
end

---The `--> text` of a Lua block: lists of lines, each with the `line` on which it begins.
---An arrow that stands alone continues the one just above it.
function page.claims(block)
  local claims, claim = {}, nil
  for number, line in ipairs(block) do
    local code, text = line:match "^(.-)%-%-> ?(.*)$"
    if not code then
      claim = nil
    elseif claim and not code:find "%S" then
      claim[#claim + 1] = text
    else
      claim = { text, line = number }
      claims[#claims + 1] = claim
    end
  end
  return claims
end

---The commands of a console block: lists of expected lines, each with its `command`.
function page.commands(block)
  local commands = {}
  for _, line in ipairs(block) do
    local last = commands[#commands]
    if last and last.command:find "\\$" then
      last.command = last.command .. "\n" .. line
    elseif line:find "^%$ " then
      commands[#commands + 1] = { command = line:sub(3) }
    else
      table.insert(assert(last, "a console block must begin with '$ '"), line)
    end
  end
  return commands
end

return page
