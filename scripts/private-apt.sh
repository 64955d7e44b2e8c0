# shellcheck shell=bash
# For scripts that download Debian's packages with no root, and with no change
# to a system file.

# Makes the folder $work beside $1, and has apt keep all its state there. The
# caller puts apt's sources into $work/parts.
start_private_apt() {
  mkdir -p "$(dirname "$1")"
  work=$(mktemp -d "$1.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work"/{parts,lists/partial,cache/archives/partial,tree}
  touch "$work/status"
  apt_options=(-qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$work/parts"
    -o Dir::Etc::preferences=/dev/null -o Dir::Etc::preferencesparts=/dev/null
    -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status"
    -o "Dir::State::extended_states=$work/marks" -o APT::Default-Release=
    -o "Dir::Cache=$work/cache" -o Dir::Cache::pkgcache=pkgcache.bin
    -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
}

private_apt() { "apt-$1" "${apt_options[@]}" "${@:2}"; }

# unpack_llvm_source PACKAGE=VERSION DESTINATION FOLDER...
unpack_llvm_source() {
  local folders=("${@:3}")
  (cd "$work" && private_apt get source --download-only "$1") &&
    mkdir "$work/source" &&
    tar -xf "$work"/*.orig.tar.xz -C "$work/source" --strip-components=1 --wildcards \
      --no-wildcards-match-slash "${folders[@]/#/*/}" &&
    mv -T "$work/source" "$2"
}
