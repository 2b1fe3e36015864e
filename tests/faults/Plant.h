// The pass `plant{fault=NAME}`, which puts one fault of the catalogue into lowered code.
#pragma once

namespace lockstep::faults {

void registerPlantPass();

} // namespace lockstep::faults
