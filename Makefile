BUILD ?= build
CFLAGS ?= -O2
LUA_INCDIR ?= /usr/include/lua5.4
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
CORE_FLAGS = -std=c11 -D_DEFAULT_SOURCE -fPIC -fvisibility=hidden -pthread -ftree-vectorize \
  -Icsrc -isystem $(LUA_INCDIR) $(WARNINGS)

SOURCES = $(wildcard csrc/*/*.c)
OBJECTS = $(SOURCES:csrc/%.c=$(BUILD)/objects/%.o)

$(BUILD)/gridpuzzle/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -pthread $(LDFLAGS) -o $@ $^

$(BUILD)/objects/%.o: csrc/%.c
	@mkdir -p $(@D)
	$(CC) $(CORE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)
