# Sums the output of `gcov --stdout` by file, and ends with the total. A line of a header counts
# once, and as run if any file that includes it ran it.
BEGIN { FS = ":" }
$3 == "Source" && $2 == 0 { file = $4 }
file ~ /^csrc\// && $1 ~ /^ *([0-9]+\*?|#####)$/ {
  line = file ":" ($2 + 0)
  if (!(line in ran)) { ran[line] = 0; lines[file]++; all_lines++ }
  if ($1 !~ /#/ && !ran[line]) { ran[line] = 1; covered[file]++; all_covered++ }
}
function row(part, whole, name) {
  return sprintf("%6.2f%% %5d of %5d  %s", whole ? 100 * part / whole : 0, part, whole, name)
}
END {
  for (file in lines) print row(covered[file], lines[file], file) | "sort -k5"
  close("sort -k5")
  print row(all_covered, all_lines, "C lines in all")
}
