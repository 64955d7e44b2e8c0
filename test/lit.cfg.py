import os
import shutil
import subprocess

import lit.formats

build = lit_config.params["build"]
source = os.path.dirname(__file__)

config.name = "mlirfuzz"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = source
config.test_exec_root = os.path.join(build, "test", "output")
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(build, "bin"),
        os.path.join(build, "test", "planted", "bin"),
        lit_config.params["llvm_tools"],
        os.environ["PATH"],
    ]
)
if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode == 0:
    config.available_features.add("mounts")
if lit_config.params["llvm_source"]:
    config.available_features.add("mlir-source")
if lit_config.params["mlir_dir"] == lit_config.params["pinned_dir"]:
    config.available_features.add("pinned-mlir")
if shutil.which("mlir-opt-16"):
    config.available_features.add("mlir-16")
# Tests that are about these two turn them on.
config.environment["MLIRFUZZ_ON_DEMAND"] = "0"
config.environment["MLIRFUZZ_MAIN_OPT"] = ""

afl_flags = ["CUSTOM_MUTATOR_ONLY", "DISABLE_TRIM", "I_DONT_CARE_ABOUT_MISSING_CRASHES",
             "NO_AFFINITY", "SKIP_CPUFREQ"]
targets = sorted(name[:-4] for name in os.listdir(source + "/../fuzzers") if name.endswith(".cpp"))
config.substitutions += [
    ("%afl-fuzz", "env AFL_CUSTOM_MUTATOR_LIBRARY=%build/lib/mlirfuzz/afl-mutator.so "
     + "".join(f"AFL_{flag}=1 " for flag in afl_flags) + "afl-fuzz"),
    ("%names", " ".join(targets)),
    ("%mlir_dir", lit_config.params["mlir_dir"]),
    ("%cache_options", "-DMLIRFUZZ_LLVM_SOURCE_DIR=%llvm -DMLIRFUZZ_CACHE_DIR="
     + lit_config.params["cache"]),
    ("%edit", "%root/test/patches/Inputs/edit.sh %llvm"),
    ("%root", os.path.dirname(source)),
    ("%build", build),
    ("%llvm", lit_config.params["llvm_source"]),
    ("%cmake", lit_config.params["cmake"]),
    ("%python", "/usr/bin/python3"),
    # `%exits N COMMAND` succeeds if COMMAND exits with status N.
    ("%exits", """sh -c 'want=$1; shift; "$@"; test $? -eq $want' -"""),
    ("%fresh", "rm -rf %t && mkdir -p %t && cd %t"),
]
config.recursiveExpansionLimit = 3
