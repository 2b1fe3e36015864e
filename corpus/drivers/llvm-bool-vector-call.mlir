// RUN: lockstep-opt %s --lockstep-spirv-to-llvm
// Device: LLVM 22.1.8's x86 code generator at -O0, on a CPU with AVX-512.
// A vector of i1 that one call returns and the next takes stops it with "Cannot emit physreg copy
// instruction". `llc -O0 -mcpu=skylake-avx512` does the same.
spirv.func @make() -> vector<4xi1> "None" {
  %v = spirv.Constant dense<true> : vector<4xi1>
  spirv.ReturnValue %v : vector<4xi1>
}

spirv.func @take(%x: i32, %v: vector<4xi1>) -> vector<4xi1> "None" {
  spirv.ReturnValue %v : vector<4xi1>
}

spirv.func @f(%x: i32) -> i32 "None" {
  %v = spirv.FunctionCall @make() : () -> vector<4xi1>
  %w = spirv.FunctionCall @take(%x, %v) : (i32, vector<4xi1>) -> vector<4xi1>
  spirv.ReturnValue %x : i32
}
