import os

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
config.substitutions += [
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
