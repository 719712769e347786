# Checks every C file, in specs and benchmarks too, and again only after it or a header changed.
include Makefile
.PHONY: objects tidy

C_FILES := $(patsubst ./%,%,$(shell find . -path ./build -prune -o -name '*.c' -print))
STAMPS := $(C_FILES:%.c=$(BUILD)/tidy/%.ok)

objects: $(C_FILES:%.c=$(BUILD)/objects/%.o)
tidy: $(STAMPS)

# Programs outside the core may have globals, recurse, and use stdio the everyday way.
TIDY_FLAGS = --checks=-*-non-const-global-variables,-misc-no-recursion,-concurrency-mt-unsafe,-cert-err3*
$(BUILD)/tidy/csrc/%.ok: TIDY_FLAGS =

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	$(CC) $(CORE_FLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	clang-tidy --quiet $(TIDY_FLAGS:%='%') $< -- $(CORE_FLAGS) -fno-caret-diagnostics
	@touch $@

-include $(STAMPS:.ok=.d) $(C_FILES:%.c=$(BUILD)/objects/%.d)
