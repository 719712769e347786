#include "binding/board.h"
#include "binding/integers.h"
#include "binding/module.h"

enum { SYMBOLS = 1, TRAITS, STYLE, PUSH, ROOTS, ANSWERS, WRITES };

static gp_field field_of(const int32_t *row) {
  return (gp_field){.own = row[0], .shift = (uint8_t)row[1], .width = (uint8_t)row[2]};
}

static bool read_answers(lua_State *L, gp_handle *handle, gp_rulebook *book) {
  int32_t *rows = gp_check_rows(L, ANSWERS, handle, GP_ANSWER_WIDTH, &book->answer_count);
  if (!rows) return false;
  book->answers = gp_alloc(&handle->memory, book->answer_count, sizeof *book->answers);
  for (size_t i = 0; book->answers && i < book->answer_count; i++) {
    const int32_t *row = rows + i * GP_ANSWER_WIDTH;
    book->answers[i] = (gp_answer){.effect = (uint8_t)row[0],
                                   .argument = (uint8_t)row[1],
                                   .first = (uint32_t)row[2],
                                   .count = (uint32_t)row[3],
                                   .field = field_of(row + 4)};
  }
  gp_free(&handle->memory, rows);
  return book->answers != NULL;
}

static bool read_writes(lua_State *L, gp_handle *handle, gp_rulebook *book) {
  int32_t *rows = gp_check_rows(L, WRITES, handle, GP_WRITE_WIDTH, &book->write_count);
  if (!rows) return false;
  book->writes = gp_alloc(&handle->memory, book->write_count, sizeof *book->writes);
  for (size_t i = 0; book->writes && i < book->write_count; i++) {
    const int32_t *row = rows + i * GP_WRITE_WIDTH;
    book->writes[i] = (gp_write){
        .field = field_of(row), .adds = row[3], .amount = (int16_t)row[4], .most = row[5]};
  }
  gp_free(&handle->memory, rows);
  return book->writes != NULL;
}

static void read_legend(lua_State *L, gp_rulebook *book) {
  size_t symbol_count = 0;
  const char *symbols = gp_check_bytes(L, SYMBOLS, &symbol_count);
  const char *traits = gp_check_bytes(L, TRAITS, &book->kinds);
  luaL_argcheck(L, symbol_count < GP_MAX_TERRAINS, SYMBOLS, "too many symbols");
  luaL_argcheck(L, book->kinds >= 1 && book->kinds <= GP_MAX_KINDS, TRAITS, "1 to 64 kinds");
  book->terrains = symbol_count + 1;
  for (size_t i = 0; i < symbol_count; i++) {
    book->terrain_of[(unsigned char)symbols[i]] = (uint8_t)(i + 1);
  }
  for (size_t kind = 0; kind < book->kinds; kind++) book->traits[kind] = (uint8_t)traits[kind];
  book->style = (unsigned)gp_check_range(L, STYLE, 0, GP_CHOSEN | GP_WRAPS);
  book->push = (unsigned)gp_check_range(L, PUSH, 0, GP_MAX_PIECES);
}

static int new_rulebook(lua_State *L) {
  lua_settop(L, WRITES);
  gp_handle *handle = gp_handle_new(L, GP_RULEBOOK_TYPE);
  gp_rulebook *book = gp_alloc_zeroed(&handle->memory, 1, sizeof *book);
  if (!book) return gp_handle_refuse(L, handle);
  read_legend(L, book);
  size_t questions = 0;
  book->roots = (uint32_t *)gp_check_rows(L, ROOTS, handle, 1, &questions);
  book->simple =
      gp_alloc_zeroed(&handle->memory, book->kinds * book->terrains, sizeof *book->simple);
  if (!book->roots || !book->simple || !read_answers(L, handle, book) ||
      !read_writes(L, handle, book)) {
    return gp_handle_refuse(L, handle);
  }
  luaL_argcheck(L, questions == gp_question_count(book), ROOTS, "one for each question");
  luaL_argcheck(L, gp_rulebook_finish(book), ANSWERS, "unsound answers");
  handle->object = book;
  gp_handle_report(L, handle);
  return 1;
}

void gp_open_rulebook(lua_State *L) {
  static const luaL_Reg no_methods[] = {{NULL, NULL}};
  gp_handle_register(L, GP_RULEBOOK_TYPE, no_methods);
  lua_pushcfunction(L, new_rulebook);
  lua_setfield(L, -2, "rulebook");
}
