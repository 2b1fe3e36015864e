lockstep_library(LockstepFuzz
  Compilers.cpp
  Coverage.cpp
  EdgeValues.cpp
  InputFile.cpp
  InputSearch.cpp
  JudgeServer.cpp
  KernelTraits.cpp
  Literals.cpp
  Npy.cpp
  Presets.cpp
  RemoteJudge.cpp
  Report.cpp
  Sequence.cpp
  SparseFiles.cpp
  Steering.cpp
  StoredSets.cpp
  Vocabulary.cpp
  campaign/Batch.cpp
  campaign/Campaign.cpp
  campaign/Folder.cpp
  campaign/History.cpp
  campaign/Journal.cpp
  campaign/Knowledge.cpp
  campaign/Records.cpp
  check/Check.cpp
  check/Excess.cpp
  check/LitText.cpp
  check/Run.cpp
  check/RunLines.cpp
  check/TestFile.cpp
  conform/Conform.cpp
  conform/ProbeText.cpp
  conform/Probes.cpp
  conform/Results.cpp
  conform/Targets.cpp
  conform/Verifier.cpp
  gate/Cells.cpp
  gate/Formats.cpp
  gate/Gate.cpp
  gate/KnownFile.cpp
  gate/Survey.cpp
  generators/Arith.cpp
  generators/Elementwise.cpp
  generators/FunctionBuilder.cpp
  generators/Resources.cpp
  generators/ScalarGenerator.cpp
  generators/SparsePipelines.cpp
  generators/Spirv.cpp
  generators/SpirvComposites.cpp
  generators/SpirvOps.cpp
  generators/sparse/Body.cpp
  generators/sparse/CustomOps.cpp
  generators/sparse/Encodings.cpp
  generators/sparse/Kernel.cpp
  generators/sparse/Nest.cpp
  generators/sparse/Scalars.cpp
  generators/sparse/Sparse.cpp
  generators/tosa/ControlOps.cpp
  generators/tosa/ConversionOps.cpp
  generators/tosa/Dialect.cpp
  generators/tosa/ElementwiseOps.cpp
  generators/tosa/Graph.cpp
  generators/tosa/LayoutOps.cpp
  generators/tosa/Site.cpp
  generators/tosa/TensorOps.cpp
  generators/tosa/Tensors.cpp
  generators/tosa/Tosa.cpp
  report/Charts.cpp
  report/CoverageMap.cpp
  report/Overview.cpp
  report/Render.cpp
  libfuzzer/Explorer.cpp
  libfuzzer/Feedback.cpp
  libfuzzer/Tracer.cpp
  reduce/Cause.cpp
  reduce/Constants.cpp
  reduce/OpSteps.cpp
  reduce/Reducer.cpp
  reduce/Size.cpp
  reduce/Step.cpp
  reduce/Trace.cpp
  reduce/Triage.cpp
  reduce/TypeSteps.cpp
  reduce/ValueSteps.cpp
  reproducer/BugReport.cpp
  reproducer/Driver.cpp
  reproducer/LitTest.cpp
  reproducer/Reproducer.cpp
  reproducer/Witness.cpp
  USES LockstepOracles)
set_source_files_properties(reproducer/BugReport.cpp PROPERTIES
  COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")

file(READ report/page.html PAGE)
file(READ report/summary.md SUMMARY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.html report/summary.md)
configure_file(report/Templates.inc.in Templates.inc @ONLY)
set_source_files_properties(report/Render.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
