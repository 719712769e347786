-- Compiles and loads allocator.c, which says what it offers.
local library = os.tmpname()
local flags = "-O1 -fPIC -shared $(test $(uname) != Darwin || echo -undefined dynamic_lookup)"
local headers = '-I"${LUA_INCDIR:-$(sh scripts/find-lua-headers.sh)}"'
assert(
  os.execute(("cc %s %s -o %s spec/support/faults/allocator.c"):format(flags, headers, library))
)
local open = assert(package.loadlib(library, "luaopen_allocator"))
os.remove(library)
return open()
