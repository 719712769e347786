#ifndef GP_INTEGERS_H
#define GP_INTEGERS_H

#include <stdint.h>

#include "binding/handle.h"

/* Copies the list at `index`, which must be rows of `width` 32-bit integers, into the handle's
 * memory. Raises on anything else; NULL if memory runs out. Runs no Lua code. */
int32_t *gp_check_rows(lua_State *L, int index, gp_handle *handle, size_t width, size_t *rows);

#endif
