# The engine: Lua, the core and the library as WebAssembly, in a Lua module that pages copy.
ENGINE := lua/gridpuzzle/page/engine.lua
ENGINE_BUILD ?= build/engine
LUA_SOURCE ?= $(ENGINE_BUILD)/lua

# Debian's emscripten needs Debian's modules, which another Node.js does not look for.
EMCC = NODE_PATH=/usr/share/nodejs emcc -O2

LUA_LEFT_OUT = lua.c luac.c linit.c liolib.c loslib.c
LUA_PARTS = $(filter-out $(LUA_LEFT_OUT),$(notdir $(sort $(wildcard $(LUA_SOURCE)/*.c))))
ENGINE_OBJECTS = $(patsubst %.c,$(ENGINE_BUILD)/objects/%.o,$(SOURCES) wasm/host.c) \
  $(LUA_PARTS:%.c=$(ENGINE_BUILD)/objects/lua/%.o)
ENGINE_MODULES := $(filter-out lua/gridpuzzle/cli/% lua/gridpuzzle/judge/% $(EMBEDDED) $(ENGINE), \
  $(sort $(shell find lua -name '*.lua' ! -name '.*')))

# It must match the page's scripts. So it follows the source if it was built here, or else it goes.
ifneq ($(wildcard $(ENGINE_BUILD)/engine.js),)
all library-rock: $(ENGINE)
else ifneq ($(wildcard $(ENGINE)),)
all: drop-stale-engine
endif

.PHONY: drop-stale-engine
drop-stale-engine:
	@[ -z "$$(find $(SOURCES) $(ENGINE_MODULES) -newer $(ENGINE))" ] || rm -f $(ENGINE)

$(ENGINE): $(ENGINE_BUILD)/engine.js $(ENGINE_MODULES) scripts/embed-engine.sh $(wildcard wasm/*)
	@sh scripts/embed-engine.sh $(ENGINE_BUILD) $(LUA_SOURCE) $(ENGINE_MODULES) >$@.$$$$ && \
	  mv -f $@.$$$$ $@

$(ENGINE_BUILD)/engine.js: $(ENGINE_OBJECTS) wasm/engine.mk
	$(EMCC) -o $@ $(ENGINE_OBJECTS) --no-entry -sMODULARIZE -sEXPORT_NAME=loadEngine \
	  -sENVIRONMENT=worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=384MB \
	  -sEXPORTED_FUNCTIONS=_gp_start,_gp_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString

$(ENGINE_BUILD)/objects/lua/%.o: $(LUA_SOURCE)/%.c
	@mkdir -p $(@D)
	$(EMCC) -DLUA_COMPAT_5_3 -c -o $@ $<

$(ENGINE_BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(EMCC) -std=c11 -D_DEFAULT_SOURCE -Icsrc -isystem $(LUA_SOURCE) -MMD -MP -c -o $@ $<

$(LUA_SOURCE)/lua.h:
	@sh scripts/fetch-lua.sh $(@D)

-include $(ENGINE_OBJECTS:.o=.d)
