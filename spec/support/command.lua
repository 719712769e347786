-- Runs bin/gridpuzzle as a user would.
local file = require "gridpuzzle.base.file"
local uv = require "luv"

local command = {}

command.path = uv.cwd() .. "/bin/gridpuzzle"

-- The command may run in another folder, where a relative build folder would be lost.
local build = os.getenv "GRIDPUZZLE_BUILD"
if build then uv.os_setenv("GRIDPUZZLE_BUILD", assert(uv.fs_realpath(build))) end

function command.quote(word) return "'" .. tostring(word):gsub("'", [['\'']]) .. "'" end

local function take(path)
  local text = assert(file.read(path))
  os.remove(path)
  return text
end

-- Runs a line of shell, in which "$GRIDPUZZLE" is the command. Returns status, out, err.
function command.shell(line, stdin)
  local input, out, err = os.tmpname(), os.tmpname(), os.tmpname()
  assert(file.write(input, stdin or ""))
  local script = "export GRIDPUZZLE=%s; (%s\n) <%s >%s 2>%s"
  local _, _, status = os.execute(script:format(command.quote(command.path), line, input, out, err))
  os.remove(input)
  return status, take(out), take(err)
end

-- Takes a list of arguments and the text of standard input. Returns status, out, err.
function command.run(arguments, stdin)
  local words = { '"$GRIDPUZZLE"' }
  for index, argument in ipairs(arguments) do
    words[index + 1] = command.quote(argument)
  end
  return command.shell(table.concat(words, " "), stdin)
end

-- A new empty folder, `folder.path`, which goes when a `<close>` variable that holds it does.
function command.scratch()
  local folder = { path = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/gridpuzzle-spec-XXXXXX")) }
  function folder.write(name, text)
    assert(file.write(folder.path .. "/" .. name, text))
    return folder.path .. "/" .. name
  end
  function folder.remove() os.execute("rm -rf " .. command.quote(folder.path)) end
  return setmetatable(folder, { __close = folder.remove })
end

return command
