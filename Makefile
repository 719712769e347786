BUILD ?= build
CFLAGS ?= -O2
LUA_INCDIR ?= $(shell sh scripts/find-lua-headers.sh)
LIBFLAG ?= $(if $(filter Darwin,$(shell uname -s)),-bundle -undefined dynamic_lookup,-shared)

LIBS = -lm $(if $(filter Darwin,$(shell uname -s)),-liconv)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
CORE_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -fPIC -fvisibility=hidden -pthread \
  -ftree-vectorize -Icsrc -isystem "$(LUA_INCDIR)" $(WARNINGS) $(CPPFLAGS)

SOURCES := $(sort $(shell find csrc -name '*.c'))
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o)
CORE := $(BUILD)/gridpuzzle/core.so

ASSET_FOLDERS := $(shell find lua/gridpuzzle/page/assets lua/gridpuzzle/cli/play/assets -type d)
ASSETS := $(sort $(wildcard $(foreach type,js css html svg,$(ASSET_FOLDERS:=/*.$(type)))))
EMBEDDED := lua/gridpuzzle/page/embedded.lua lua/gridpuzzle/cli/play/embedded.lua

SPECS = spec
SETUP = sh scripts/setup.sh
IN_CHECKOUT = GRIDPUZZLE_BUILD="$(abspath $(BUILD))" \
  LUA_CPATH_5_4="$(abspath $(BUILD))/?.so;$${LUA_CPATH_5_4:-$${LUA_CPATH:-;}}" \
  LUA_PATH_5_4="$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;$${LUA_PATH_5_4:-$${LUA_PATH:-;}}"

MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all engine demo test quick bench bench-play lint format sanitize fuzz clean help toolchain
.PHONY: install install-library uninstall env rocks

all: $(CORE) $(EMBEDDED) ## build the C module and the module of the page's assets

# These build in a second make, which sees the headers that set-up has just installed.
engine: ## build the WebAssembly engine, with which every level of a page can be played
	@$(SETUP) emcc
	@$(MAKE) -s $(LUA_SOURCE)/lua.h
	@$(MAKE) -s $(ENGINE)

demo: ## solve and show an example of each puzzle
	@$(SETUP) build command
	@$(MAKE) -s all
	@$(IN_CHECKOUT) lua5.4 examples/demo.lua

test: ## run the specs but those tagged #slow; with ARGS, run busted on just those arguments
	@$(SETUP) build command busted g++
	@$(MAKE) -s all
	@GRIDPUZZLE_BUILD="$(BUILD)" $(if $(ARGS),busted --helper=spec/support/keep_luv.lua $(ARGS),sh spec/run.sh --exclude-tags=slow $(SPECS))

quick: ## run the specs of the library's inner layers, in about ten seconds
	@$(MAKE) test SPECS="$(addprefix spec/,base input readers engine games rules classic tools)"

bench: ## run the benchmarks; ARGS goes to bench/run.lua
	@$(SETUP) build command time
	@$(MAKE) -s all
	@$(IN_CHECKOUT) lua5.4 $(if $(filter --slices,$(ARGS)),bench/slices.lua,bench/run.lua $(ARGS))

install: ## install both rocks; TREE=DIR chooses the LuaRocks tree
install-library: ## install the library alone, which needs no other rock; takes TREE too
uninstall: ## remove both rocks; takes TREE too
env: ## print the shell lines that put the tree on your paths; takes TREE too
rocks: ## pack both source rocks into build/
install install-library uninstall env rocks:
	@sh scripts/rocks.sh $@ "$(TREE)"

bench-play: ## time gridpuzzle play in Chromium; ARGS="RULES PACK" names a level too large to solve
	@bash bench/play.sh $(ARGS)

lint: ## run the compilers' warnings, the linters, and the checks of format, types and imports
	@bash .ci/run warnings lint format types imports

format: ## format every file in place
	@REFORMAT=1 bash .ci/run format

sanitize: ## run the specs under ASan and UBSan, and the threaded ones under TSan
	@bash .ci/run sanitize threads

fuzz: ## fuzz for ten minutes under ASan and UBSan; ARGS goes to spec/fuzz/run.lua
	@FUZZ="--seconds 600 --seed $$(date +%s) $(ARGS)" bash .ci/run fuzz

clean: ## remove everything built
	rm -rf "$(BUILD)" $(ENGINE) $(EMBEDDED)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile

$(CORE): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LIBFLAG) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/objects/%.o: %.c | toolchain
	@mkdir -p $(@D)
	$(CC) $(CORE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders change when an asset is removed.
$(EMBEDDED): $(ASSETS) $(ASSET_FOLDERS) scripts/embed-assets.sh
	@sh scripts/embed-assets.sh $(filter $(@D)/%,$(ASSETS)) >$@.$$$$ && mv -f $@.$$$$ $@

toolchain:
	@CC="$(CC)" LUA_INCDIR="$(LUA_INCDIR)" $(SETUP) --only-tell compiler headers

-include $(OBJECTS:.o=.d)
include wasm/engine.mk rockspec/contents.mk
