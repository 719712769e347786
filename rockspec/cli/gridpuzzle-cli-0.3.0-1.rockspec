rockspec_format = "3.0"
package = "gridpuzzle-cli"
version = "0.3.0-1"

-- `luarocks make` builds the checkout and ignores this. `make rocks` writes the archive, and a copy
-- of this file that has its full address.
source = { url = "gridpuzzle-0.3.0.tar.gz" }

description = {
  summary = "The gridpuzzle command: a solver, a level designer's tools and an offline judge",
  license = "MIT",
  labels = { "puzzle", "commandline" },
}

dependencies = { "lua >= 5.4, < 5.6", "gridpuzzle == 0.3.0", "argparse", "luv >= 1.44" }

build = {
  type = "make",
  build_pass = false,
  install_target = "command-rock",
  -- Nothing is compiled, but LuaRocks warns unless CFLAGS is passed.
  variables = { CFLAGS = "$(CFLAGS)", LUADIR = "$(LUADIR)", PREFIX = "$(PREFIX)" },
  install = { bin = { gridpuzzle = "bin/gridpuzzle" } },
}
