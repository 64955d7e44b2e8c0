#!/usr/bin/env bash
# Has the linker put the functions of each prebuilt library on pages of their own.
#
#   order-prebuilt.sh STEM NM CC PREBUILT_ARCHIVE... -- OTHER_ARCHIVE...
#
# STEM.order lists the functions, with a mark before each library. STEM.o has the
# marks, and a table of them. Only names that one archive alone defines are listed,
# so inline functions, whose copy may come from anywhere, are not.
set -euo pipefail
stem=$1 nm=$2 cc=$3
shift 3

mkdir -p "$(dirname "$stem")"
for archive in "$@"; do
  name=${archive##*/}
  echo "archive ${name%.a}"
  [[ $archive == -- ]] || "$nm" --defined-only --no-sort "$archive" 2>/dev/null
done | LC_ALL=C grep -E '^(archive|[0-9a-f]+ [Tt]) ' | awk -v order="$stem.order" '
  function mark(number, name) {
    print "mlirfuzzMark" number >order
    print "__attribute__((aligned(4096))) void mlirfuzzMark" number "(void) {}"
    table = table "{" name ", mlirfuzzMark" number "},\n"
  }
  $1 == "archive" { if ($2 == "--") count = current; else names[++current] = substr($2, 4) }
  $2 ~ /^[Tt]$/ && !($3 in owner) { owner[$3] = current; functions[current, ++sizes[current]] = $3 }
  $2 ~ /^[Tt]$/ && owner[$3] != current { owner[$3] = 0 }
  END {
    for (library = 1; library <= count; ++library) {
      mark(library, "\"" names[library] "\"")
      for (at = 1; at <= sizes[library]; ++at)
        if (owner[functions[library, at]])
          print functions[library, at] >order
    }
    mark(0, 0)
    print "const struct { const char *library; void (*start)(void); } mlirfuzzMarks[] = {" table "};"
  }' | "$cc" -ffunction-sections -x c -c - -o "$stem.o"
