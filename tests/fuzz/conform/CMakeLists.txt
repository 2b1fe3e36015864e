lockstep_executable(mistaken-opt MistakenOpt.cpp USES LockstepSpirvTosa)
lockstep_tablegen(mistaken-opt Mistaken.td
  Ops.h.inc op-decls Ops.cpp.inc op-defs Availability.cpp.inc spirv-avail-impls)
