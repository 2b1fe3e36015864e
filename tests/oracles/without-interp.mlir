// Leaving `interp` out of the backends shifts no blame.

// The lowered code is undefined only where the source has a poison result, so that input is excused.
// RUN: lockstep check %s --function excused --backend cpu \
// RUN:   --pass-pipeline convert-arith-to-spirv,convert-vector-to-spirv | FileCheck %s --check-prefix=EXCUSED
// EXCUSED: 1 function: 1 ok
// EXCUSED: (interp 0, cpu 65,535, vulkan 0)

// The pass's division is what kills the process, and not the backend.
// RUN: exits-with.sh 1 lockstep check %s --function divides --load-pass-plugin %faults_plugin \
// RUN:   --pass-pipeline plant-fault --backend cpu | FileCheck %s --check-prefix=DIVIDES
// DIVIDES: wrong-code in @divides: plant-fault emits wrong code

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int16], []>, #spirv.resource_limits<>>} {
  func.func @excused(%a: i16) -> vector<2xi16> {
    %one = arith.constant 1 : i16
    %three = arith.constant 3 : i16
    %less = arith.subi %a, %one overflow<nsw> : i16
    %rest = arith.remsi %a, %three : i16
    %both = vector.from_elements %less, %rest : vector<2xi16>
    return %both : vector<2xi16>
  }

  func.func @divides(%a: i32, %b: i32) -> i32 {
    %quotient = arith.divui %a, %b {fault = "swap"} : i32
    return %quotient : i32
  }
}
