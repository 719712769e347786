/* Plain Lua data as bytes that are equal just when the data is, whatever the order of its keys. */
#ifndef GP_PLAIN_H
#define GP_PLAIN_H

#include "binding/handle.h"

typedef struct gp_packer {
  gp_memory *memory;
  unsigned char *bytes;
  size_t length, capacity;
  struct gp_entry *entries; /* of the tables being packed */
  size_t entry_count, entry_capacity;
  bool lacks_memory;
  bool is_exact, has_whole_float;
} gp_packer;

/* Returns NULL, or what is wrong with the value. Runs no Lua code. */
const char *gp_pack_plain(lua_State *L, int index, gp_packer *packer);

/* 1.0 packs as 1, since Lua holds them equal. If `has_whole_float` says that this happened, call
 * this on the same value for bytes that give it back just as it is, but are no key. */
const char *gp_pack_exactly(lua_State *L, int index, gp_packer *packer);

/* Pushes a new copy of what the packer wrote. The bytes are read before any finalizer can run. */
void gp_push_plain(lua_State *L, const unsigned char *bytes, size_t length);

#endif
