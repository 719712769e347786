rockspec_format = "3.0"
package = "gridpuzzle-cli"
version = "0.1.0-1"

-- `luarocks make` builds the checkout and ignores this. To publish, put the repository's URL here.
source = { url = "git+file://.", tag = "v0.1.0" }

description = {
  summary = "The gridpuzzle command: a solver, a level designer's tools and an offline judge",
  license = "MIT",
  labels = { "puzzle", "commandline" },
}

dependencies = { "lua >= 5.4, < 5.6", "gridpuzzle == 0.1.0", "argparse", "dkjson", "luv" }

build = {
  type = "make",
  build_pass = false,
  install_target = "command-rock",
  -- Nothing is compiled, but LuaRocks warns unless CFLAGS is passed.
  variables = { CFLAGS = "$(CFLAGS)", LUADIR = "$(LUADIR)" },
  install = { bin = { gridpuzzle = "bin/gridpuzzle" } },
}
