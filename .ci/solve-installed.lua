-- usage: lua solve-installed.lua TREE
-- Solves each puzzle and a bundled variant with the library that is installed in TREE, and makes a
-- page, for which it must find its assets.
local gp = require "gridpuzzle"

local function assert_in_tree(name, path)
  local found = assert(package.searchpath(name, path))
  assert(found:sub(1, #arg[1]) == arg[1], found .. " is not in the tree")
end
assert_in_tree("gridpuzzle", package.path)
assert_in_tree("gridpuzzle.core", package.cpath)

assert(assert(gp.solve_snake "4 0 1 2 D").time == 6)
assert(assert(gp.solve_marbles "4 5 ##### #R.O# #B### #####").length == 1)
assert(assert(gp.solve_tiles "2 1 2 2 3 2 5").length == 2)
assert(assert(gp.rules("tilt"):solve "G..\n..O").length == 2)
assert(assert(gp.html(gp.rules "tilt", { "G..\n..O" })):find "openPack")
