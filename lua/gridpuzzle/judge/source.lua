-- Builds a student's source file in a temporary folder, as an online judge would.
local core = require "gridpuzzle.core"
local decode = require "gridpuzzle.input.decode"
local diagnostics = require "gridpuzzle.judge.diagnostics"
local file = require "gridpuzzle.base.file"
local inspect_java = require "gridpuzzle.judge.java"
local lists = require "gridpuzzle.base.lists"
local matches = require("gridpuzzle.base.text").matches
local process = require "gridpuzzle.judge.process"
local runner = require "gridpuzzle.judge.runner"
local uv = require "luv"

local source = { LANGUAGES = "C, C++, Python, Java, JavaScript or Kotlin" }

local BUILD_SECONDS = 120

---In the commands, FILE stands for the copy of the source, and MAIN for what `inspect` finds.
---@class gridpuzzle.Language
---@field name string
---@field extensions string[] The copy takes the first.
---@field build string It also reports mistakes of syntax, if there is nothing to compile.
---@field run string
---@field locale? string
---@field inspect? fun(text: string): string, string The copy's name, and MAIN.

-- The heap is bounded, or Java would leave its garbage until the run was stopped for its memory.
local JAVA = ("java -Xss%dm -Xmx512m -XX:+UseSerialGC"):format(process.STACK_BYTES >> 20)

---@type gridpuzzle.Language[]
local LANGUAGES = {
  {
    name = "C",
    extensions = { "c" },
    build = "cc -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -o Main FILE -lm",
    run = "./Main",
  },
  {
    name = "C++",
    extensions = { "cpp", "cc", "cxx", "c++", "C" },
    build = "g++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -o Main FILE",
    run = "./Main",
  },
  {
    name = "Python",
    extensions = { "py" },
    build = "python3 -m py_compile FILE",
    run = "python3 FILE",
  },
  {
    name = "Java",
    extensions = { "java" },
    build = "javac -encoding UTF-8 -d . FILE",
    run = JAVA .. " -cp . MAIN",
    locale = "C.UTF-8", -- in which any class's name can be a file's
    inspect = inspect_java,
  },
  {
    name = "JavaScript",
    extensions = { "js", "cjs" },
    build = "node --check FILE",
    run = ("node --stack-size=%d FILE"):format(process.STACK_BYTES * 3 // 4 >> 10),
  },
  {
    name = "Kotlin",
    extensions = { "kt" },
    build = "kotlinc FILE -include-runtime -d Main.jar",
    run = JAVA .. " -jar Main.jar",
  },
}

---The language that a file's extension stands for.
---@param path string
---@return gridpuzzle.Language?
function source.language_of(path)
  local extension = path:match "%.([^./]+)$" or ""
  for _, spelling in ipairs { extension, extension:lower() } do
    for _, language in ipairs(LANGUAGES) do
      for _, known in ipairs(language.extensions) do
        if spelling == known then return language end
      end
    end
  end
end

---@param path string
local function remove_all(path)
  local listing = (uv.fs_lstat(path) or {}).type == "directory" and uv.fs_scandir(path)
  for name in function() return listing and uv.fs_scandir_next(listing) or nil end do
    remove_all(path .. "/" .. name)
  end
  os.remove(path)
end

---A program with a folder of its own, which goes when a `<close>` variable that holds it does.
---@class gridpuzzle.Build: gridpuzzle.Program
---@field folder string
---@field build_command string[]
---@field path string
---@field copy string Its name in the folder.
---@field package language gridpuzzle.Language
local Build = {}
Build.__index = Build

function Build:__close() remove_all(self.folder) end

---Runs the compiler, and raises a message if that fails. Use it only under `signals.hold`.
function Build:compile()
  local compiler, name = self.build_command[1], self.language.name
  if not process.locate(compiler) then
    error(
      ("%s is %s, which needs %s: install it, or put it on the PATH"):format(
        self.path,
        name,
        compiler
      ),
      0
    )
  end
  local program = { command = self.build_command, folder = self.folder, locale = self.locale }
  local run = runner.new(program, 1, BUILD_SECONDS):once { text = "" }
  if run.stopped then
    error(("%s does not compile: %s ran out of time or memory"):format(self.path, compiler), 0)
  elseif run.code ~= 0 or run.signal ~= 0 then
    local said = diagnostics.condense(run.output .. run.errors):gsub("\n$", "")
    error(("%s does not compile:\n%s"):format(self.path, said), 0)
  end
end

---Copies a source file to a new folder, or raises a message.
---@param path string
---@param language gridpuzzle.Language
---@return gridpuzzle.Build
function source.prepare(path, language)
  local bytes, message = file.read(path)
  if not bytes then error(message, 0) end
  -- The judge is Korean, and so are the names in many a program that is not in UTF-8.
  local korean, is_whole = core.to_utf8(bytes, "CP949")
  local text, why = decode(is_whole and not utf8.len(bytes) and korean or bytes)
  if not text then error(("%s: %s"):format(path, why), 0) end
  -- Python would read the copy in the encoding that its first lines name.
  if language.name == "Python" and bytes:match("[^\n]*\n?[^\n]*"):find "coding[:=]" then
    text = bytes
  end
  local stem, main = "Main", nil
  if language.inspect then
    stem, main = language.inspect(text)
  end
  local names = { FILE = stem .. "." .. language.extensions[1], MAIN = main }
  local function words_of(line)
    return lists.map(matches(line, "%S+"), function(word) return names[word] or word end)
  end
  local folder, cause = uv.fs_mkdtemp(uv.os_tmpdir() .. "/gridpuzzle-XXXXXX")
  if not folder then error("cannot make a temporary folder: " .. cause, 0) end
  local written, failure = file.write(folder .. "/" .. names.FILE, text)
  if not written then
    remove_all(folder)
    error(failure, 0)
  end
  return setmetatable({
    path = path,
    copy = names.FILE,
    language = language,
    folder = folder,
    locale = language.locale,
    build_command = words_of(language.build),
    command = words_of(language.run),
  }, Build)
end

return source
