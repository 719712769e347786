rockspec_format = "3.0"
package = "gridpuzzle"
version = "0.3.0-1"

-- `luarocks make` builds the checkout and ignores this. `make rocks` writes the archive, and a copy
-- of this file that has its full address.
source = { url = "gridpuzzle-0.3.0.tar.gz" }

description = {
  summary = "Grid puzzle solvers with a C core and rules written in Lua",
  detailed = [[
Solves and steps through the snake, marble escape and domino tile puzzles, and any variant whose
rules you write in Lua.]],
  license = "MIT",
  labels = { "puzzle", "search", "game" },
}

dependencies = { "lua >= 5.4, < 5.6" }

build = {
  type = "make",
  build_pass = false,
  install_target = "library-rock",
  variables = {
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    LIBDIR = "$(LIBDIR)",
    LUADIR = "$(LUADIR)",
    PREFIX = "$(PREFIX)",
  },
  copy_directories = { "docs", "examples" },
}

test = { type = "command", command = "make test" }
