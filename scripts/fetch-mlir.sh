#!/usr/bin/env bash
# Unpacks Debian's latest build of MLIR 23, or of main, into the cache.
#
#   fetch-mlir.sh 23|main            the stock tools
#   fetch-mlir.sh 23|main --build    also what mlirfuzz needs to be built on it
#
# These packages need a newer C library than the system has, so they are not
# installed. Each revision gets a tree of its own, with that library in it.
# CACHE/23 or CACHE/main is then a link to the tree.
set -euo pipefail
# shellcheck source=scripts/private-apt.sh
source "$(dirname "$(realpath "$0")")/private-apt.sh"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/mlirfuzz
case "$*" in
23 | '23 --build') suite=sid source_name=llvm-toolchain-23 ;;
main | 'main --build') suite=experimental source_name=llvm-toolchain-snapshot ;;
*)
  echo "usage: $0 23|main [--build]" >&2
  exit 2
  ;;
esac
fail() {
  echo "error: cannot fetch MLIR $name: $*" >&2
  exit 1
}
name=$1 part=${2:+build}

start_private_apt "$cache/download"
exec 9>"$cache/$name.lock"
flock 9
# shellcheck disable=SC1091,SC2016 # The system's file, and apt's variables.
mirror=$(source /etc/os-release && apt-get indextargets --no-release-info \
  --format '$(REPO_URI)' "Release: ${VERSION_CODENAME:-sid}" | sed -n 1p)
[[ $mirror ]] || fail "apt's sources name no Debian mirror"
cat >"$work/parts/newer.sources" <<EOF
Types: deb deb-src
URIs: $mirror
Suites: $(printf '%s\n' sid $suite | uniq | xargs)
Components: main
Signed-By: /usr/share/keyrings/debian-archive-keyring.gpg
EOF
private_apt get --error-on=any update || fail "the mirror does not serve $suite"
version=$(private_apt cache showsrc $source_name | sed -n 's/^Version: //p' | sort -V | tail -n 1)
[[ $version =~ ^([0-9]+:)?(([0-9]+)[^-]*) ]] || fail "$suite has no $source_name"
revision=${BASH_REMATCH[2]} major=${BASH_REMATCH[3]}
# A snapshot's version is like 24~++20261025103442+7e3c57157096.
if [[ $revision =~ \+\+(....)(..)(..)[0-9]*\+([0-9a-f]+) ]]; then
  revision="main ${BASH_REMATCH[4]} of ${BASH_REMATCH[1]}-${BASH_REMATCH[2]}-${BASH_REMATCH[3]}"
fi
tree=$cache/debian-${version//[^0-9a-z.]/-}
llvm=$tree/usr/lib/llvm-$major
libraries=$tree/usr/lib/$(uname -m)-linux-gnu
loader=$(basename "$(patchelf --print-interpreter "$BASH")")

packages=("mlir-$major-tools")
[[ ! $part ]] || packages+=("libmlir-$major-dev" "llvm-$major-dev" libc6-dev
  "$(private_apt cache pkgnames libstdc++- | grep -x 'libstdc++-[0-9]*-dev' | sort -V | tail -n 1)"
  libgmock-dev libzstd-dev zlib1g-dev libedit-dev spirv-headers spirv-tools spirv-tools-dev)

# Makes the programs of a fresh tree use that tree's loader and libraries.
relocate() {
  local file
  # A library with a search path of its own would ignore that of the program.
  find "$1" -type f \( -name 'libLLVM*.so*' -o -name 'libMLIR*.so*' -o -name 'libmlir*.so*' \) \
    -exec patchelf --remove-rpath {} +
  for file in "$1/usr/lib/llvm-$major"/bin/{mlir-*,llvm-{ar,as,dis,config},FileCheck,not,count,split-file}; do
    [[ ! -f $file ]] || patchelf --set-interpreter "$libraries/$loader" --force-rpath \
      --set-rpath "$llvm/lib:$libraries" "$file"
  done
  # CMake would insist on every program of LLVM, also those of other packages.
  find "$1" -path '*/lib/cmake/*' -type f \( -name 'MLIRTargets-*' -o -name 'LLVMExports-*' \) \
    -exec sed -i '/^list(APPEND _cmake_import_check_targets/d' {} +
}

describe_toolchain() {
  cat <<EOF
set(CMAKE_SYSROOT "$tree")
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -Wl,--dynamic-linker='$libraries/$loader' \\
-Wl,-rpath,'$llvm/lib:$libraries' -Wl,--disable-new-dtags")
set(CMAKE_MODULE_LINKER_FLAGS_INIT -fuse-ld=lld)
set(MLIR_DIR "$llvm/lib/cmake/mlir" CACHE PATH "")
set(LLVM_DIR "$llvm/lib/cmake/llvm" CACHE PATH "")
set(MLIRFUZZ_DEBIAN_TREE "$tree")
EOF
}

# Each part is complete once its last file is there.
last_file=$tree/revision.txt
[[ ! $part ]] || last_file=$tree/toolchain.cmake
if [[ ! -e $last_file ]]; then
  echo "Fetching MLIR $revision" >&2
  private_apt get install --download-only --no-install-recommends -y "${packages[@]}" \
    -t $suite || fail "its packages cannot be downloaded"
  printf '%s\0' "$work"/cache/archives/*.deb | xargs -0 -I{} dpkg-deb -x {} "$work/tree"
  relocate "$work/tree"
  ln -s usr/lib usr/lib64 "$work/tree"
  ln -s "usr/lib/llvm-$major/bin" "$work/tree/bin"
  mkdir -p "$tree"
  cp -al --remove-destination "$work/tree/." "$tree"
  echo "$revision" >"$tree/revision.txt"
  [[ ! $part ]] || describe_toolchain >"$tree/toolchain.cmake"
fi
# A mirror may have dropped the source already. The build says what that means.
if [[ $part && ! -d $tree/source ]]; then
  unpack_llvm_source "$source_name=$version" "$tree/source" mlir cmake || true
fi

# A build may still need the tree that this one replaces.
earlier=$(realpath "$cache/$name")
ln -sfn "$(basename "$tree")" "$cache/$name"
if [[ $earlier == */debian-* && ! $earlier -ef $tree && ! -e $earlier/toolchain.cmake ]]; then
  rm -rf "$earlier"
fi
