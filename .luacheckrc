std = "lua54"
max_comment_line_length = 100
max_code_line_length = 110 -- StyLua wraps at 100, but lets a one-line function run a little over.
include_files = { "**/*.lua", "**/*.rockspec", "bin/*", ".busted" }
exclude_files = { "build" }
files["spec"] = { std = "+busted" }
files["types"] = { unused_args = false }
