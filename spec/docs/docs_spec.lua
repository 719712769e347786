-- Runs every example in the manual and in examples/. docs/development.md has the conventions.
local Folder = require "spec.support.docs.folder"
local page = require "spec.support.docs.page"
local uv = require "luv"
local verify = require "spec.support.docs.verify"

local function files_in(directory, pattern)
  local paths, scan = {}, uv.fs_scandir(directory)
  for name in scan and uv.fs_scandir_next or function() end, scan do
    if name:find(pattern) then paths[#paths + 1] = directory .. "/" .. name end
  end
  table.sort(paths)
  return paths
end

local function describe_page(path)
  describe(path, function()
    local folder
    lazy_setup(function() folder = Folder.new() end)
    lazy_teardown(function() folder.remove() end)

    local file <close> = assert(io.open(path))
    local pending = {}
    for _, block in ipairs(page.blocks(file:read "a")) do
      pending[#pending + 1] = block
      if block.language == "lua" or block.language == "console" then
        local blocks = pending -- this example, after the files that the page gave for it
        pending = {}
        it(("is right about the example at line %d"):format(block.line), function()
          for _, each in ipairs(blocks) do
            verify(folder, each)
          end
        end)
      end
    end
  end)
end

describe("#docs", function()
  for _, path in ipairs(files_in(".", "^README%.md$")) do
    describe_page(path)
  end
  for _, path in ipairs(files_in("docs", "%.md$")) do
    describe_page(path)
  end

  for _, path in ipairs(files_in("examples", "%.lua$")) do
    it(path .. " runs", function()
      local folder = Folder.new()
      finally(function() folder.remove() end)
      local succeeded, output = folder:shell("lua5.4 " .. path)
      assert.is_true(succeeded, output)
    end)
  end
end)

describe("the check of a page", function()
  local function check(markdown)
    local folder = Folder.new()
    local passed, message = pcall(function()
      for _, block in ipairs(page.blocks(markdown)) do
        verify(folder, block)
      end
    end)
    folder.remove()
    return passed and "passed" or message
  end
  local function lua(code) return "```lua\n" .. code .. "\n```\n" end
  local function console(session) return "```console\n" .. session .. "\n```\n" end

  it("holds each line of Lua to what it claims to print", function()
    assert.equal("passed", check(lua "print(0)\nprint(1, 2) --> 1  2\nprint 'a\\nb' --> a\n--> b"))
    assert.equal("passed", check(lua "for i = 1, 2 do\n  print(i)\nend\n--> 1\n--> 2"))
    assert.matches("It printed:\n2$", check(lua "print(1)\nprint(2) --> 1"))
    assert.matches("It printed:\n$", check(lua "local _ = 1 --> 1"))
    assert.matches("example.lua:1: oops", check(lua "error 'oops'"))
  end)

  it("holds each command to its output", function()
    assert.equal("passed", check(console "$ seq \\\n  4\n1\n...\n4\n$ true"))
    assert.equal("passed", check(console "$ echo no >&2; false\nno\n$ echo $?\n1"))
    assert.matches("It printed:\n1\n2$", check(console "$ seq 2\n1"))
    assert.matches("It printed:\n1\n2$", check(console "$ seq 2\n...\n1"))
    assert.matches("exited with 1", check(console "$ false\n..."))
    assert.matches("stopped early", check(console "$ exit"))
  end)

  it("saves named blocks for later ones, and runs no sh block", function()
    local files = "Save `a.txt`:\n\n```text\nx\n```\n" .. lua "-- b.lua\nreturn 7"
    local uses = console "$ cat a.txt\nx" .. lua "print((require 'b')) --> 7"
    assert.equal("passed", check(files .. "```sh\nrm a.txt\n```\n" .. uses))
  end)
end)
