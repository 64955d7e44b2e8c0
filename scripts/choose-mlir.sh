# shellcheck shell=bash disable=SC2034
# Takes `--mlir 22|23|main` out of the arguments of the script that sources this.
# Sets $root, $mlir and $build, the build folder for that MLIR.

root=$(dirname "$(dirname "$(realpath "$0")")")
mlir=22
others=()
while (($#)); do
  case $1 in
  --mlir) mlir=${2:-} && shift $(($# > 1)) ;;
  --mlir=*) mlir=${1#*=} ;;
  *) others+=("$1") ;;
  esac
  shift
done
set -- "${others[@]}"

case $mlir in
22) build=$root/build ;;
23 | main) build=$root/build-$mlir ;;
*)
  echo "error: --mlir takes 22, 23 or main" >&2
  exit 2
  ;;
esac
