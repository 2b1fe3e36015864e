"""Runs the .mlir and .test files below this folder. CTest passes the folders as parameters."""

import os

import lit.formats

build = lit_config.params["build"]
tools = lit_config.params["llvm_tools"]

config.name = "Lockstep"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["format-1"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "tests")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), tools, config.test_source_root, os.environ["PATH"]]
)
for name, path in [
    ("%lockstep_plugin", os.path.join(build, "lib", "LockstepPasses.so")),
    ("%faults_plugin", os.path.join(build, "lib", "LockstepFaults.so")),
    ("%example_plugin", os.path.join(build, "lib", "StrengthReduction.so")),
    ("%flaky_vulkan", os.path.join(build, "lib", "flaky-vulkan")),
    ("%build", build),
    ("%checkout", os.path.dirname(config.test_source_root)),
    ("%corpus", os.path.join(os.path.dirname(config.test_source_root), "corpus")),
]:
    config.substitutions.append((name, f"'{path}'"))
