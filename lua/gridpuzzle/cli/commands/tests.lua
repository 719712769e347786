-- `gridpuzzle tests`: writes a test set, NAME.in and NAME.out.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local lists = require "gridpuzzle.base.lists"
local output = require "gridpuzzle.cli.output"
local suite = require "gridpuzzle.judge.suite"
local uv = require "luv"

local tests = {
  summary = "Write a test set, as NAME.in and NAME.out.",
  example = "tests 3190 test",
}

---@param parser any
function tests.configure(parser)
  flags.add_problem(parser)
  flags.argument(parser, "DIR", "The folder to write in; it is made if need be.")
  flags.add_seed(parser)
  flags.option(parser, "--count N", "Random inputs to add.", flags.integer(0, 10000)):default "20"
  parser:flag("--force", "Replace files of the same names.")
end

---@param path string
local function make_folder(path)
  local made, message, code = uv.fs_mkdir(path, tonumber("777", 8))
  local parent = code == "ENOENT" and path:match "^(.*[^/])/+[^/]+/*$"
  if parent then
    make_folder(parent)
    made, message = uv.fs_mkdir(path, tonumber("777", 8))
  end
  if not made and (uv.fs_stat(path) or {}).type ~= "directory" then
    exit.refuse("cannot make the folder %s: %s", path, message:match "^[^:]*: ([^:]*)")
  end
end

---@param args table
---@return { path: string, text: string }[]
local function plan(args)
  local set, files = suite.new(args.problem, args.seed), {}
  local function add(case)
    local stem = ("%s/%03d-%s"):format(args.dir:gsub("/+$", ""), #files // 2 + 1, case.name)
    files[#files + 1] = { path = stem .. ".in", text = case.text }
    files[#files + 1] = { path = stem .. ".out", text = case.expected }
  end
  for _, source in ipairs { lists.values(set.small), set:built(true) } do
    for case in source do
      add(case)
    end
  end
  local random = set:random(args.count)
  for _ = 1, args.count do
    add(random())
  end
  return files
end

---@param args table
function tests.run(args)
  make_folder(args.dir)
  output.reserve(args.dir .. "/001.in")
  local files = plan(args)
  for _, file in ipairs(files) do
    output.reserve(file.path)
    if not args.force and uv.fs_lstat(file.path) then
      exit.refuse("%s exists, so nothing was written: give --force to replace it", file.path)
    end
  end
  for _, file in ipairs(files) do
    output.save(file.path, file.text)
  end
  output.line(("Wrote %d tests to %s."):format(#files // 2, args.dir))
end

return tests
