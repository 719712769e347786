# What each rock holds. LuaRocks runs these targets, and sets LUADIR, LIBDIR and PREFIX.
.PHONY: library-rock command-rock

LUA_FILES = $(patsubst lua/%,%,$(sort $(EMBEDDED) $(shell find lua -name '*.lua' ! -name '.*')))
COMMAND_FILES = $(filter gridpuzzle/cli/% gridpuzzle/judge/%,$(LUA_FILES))
LIBRARY_FILES = $(filter-out $(COMMAND_FILES),$(LUA_FILES))

copy_modules = @for file in $(1); do \
  mkdir -p "$(LUADIR)/$${file%/*}" && cp "lua/$$file" "$(LUADIR)/$$file" || exit; done

# Compiled straight into the rock, so that no object built for another Lua, or by root, stays here.
library-rock: toolchain $(EMBEDDED)
	mkdir -p "$(LIBDIR)/gridpuzzle"
	$(CC) $(CORE_FLAGS) $(CFLAGS) $(LIBFLAG) $(LDFLAGS) -o "$(LIBDIR)/gridpuzzle/core.so" \
	  $(SOURCES) $(LIBS)
	$(call copy_modules,$(LIBRARY_FILES))
	cp CHANGELOG.md LICENSE README.md "$(PREFIX)"

command-rock: $(EMBEDDED)
	$(call copy_modules,$(COMMAND_FILES))
	cp LICENSE "$(PREFIX)"
