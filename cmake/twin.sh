# shellcheck shell=bash
# What extend.sh and patch.sh share. Each makes twins of the prefix in $base:
# folders in the cache whose programs have more objects linked in.
#
# Progress goes to standard error. If a script fails, standard output says why.
share=${base:?}/share/mlirfuzz
exec 3>&1 1>&2

fail() {
  echo "$*" >&3
  exit 1
}

# Its link commands are those of the build, which lack the patch.
[[ ! -e $base/changed ]] || fail "a build that check-patch has made cannot be added to"

# check_tools REMEDY PROGRAM...
check_tools() {
  local remedy=$1 program tool
  shift
  for program in "$@"; do
    [[ -f $share/link/$program ]] || fail "nothing says how to link $program; build it again"
  done
  for tool in "$(sed -n 2p "$share/link/$1")" cmake ninja; do
    command -v "$tool" >/dev/null || fail "install $(basename "$tool")$remedy"
  done
}

# Gives the twin $1 the data that it does not have of its own.
furnish() {
  local file
  mkdir -p "$1"/{bin,share/mlirfuzz}
  ln -sfn "$base/lib" "$1/lib"
  find "$base/bin" -name 'mlir-*-fuzzer*' -type l -exec cp -Pt "$1/bin" {} +
  cat "$share/instrumented.txt" "$1/sources.txt" >"$1/share/mlirfuzz/instrumented.txt"
  for file in "$share"/*; do
    [[ -e $1/share/mlirfuzz/${file##*/} ]] || ln -sft "$1/share/mlirfuzz" "$file"
  done
}

# link_programs TWIN PROGRAM...: links what TWIN/overlay.rsp names ahead of all else.
link_programs() {
  local twin=$1 program words
  shift
  for program in "$@"; do
    [[ ! -e $twin/bin/$program ]] || continue
    echo "Linking $program"
    # The file has the folder to link in, the compiler, and its arguments.
    mapfile -t words <"$share/link/$program"
    (cd "$share/link" && cd "${words[0]}" &&
      "${words[1]}" -Wl,@"$twin/overlay.rsp" "${words[@]:2}" -o "$twin/linking") ||
      fail "linking has failed; see the errors above"
    mv "$twin/linking" "$twin/bin/$program"
  done
}

# Each twin takes hundreds of megabytes and only seconds to link again. One that
# is running holds a lock on its folder.
remove_old_twins() {
  find "$(dirname "$1")" -mindepth 1 -maxdepth 1 -printf '%T@ %p\n' | sort -rn | tail -n +5 |
    while read -r _ old; do flock --nonblock "$old" rm -rf "$old" || true; done
}
