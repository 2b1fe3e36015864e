// The op that made the wrong member is named, and not the one that put the struct together.
// RUN: exits-with.sh 1 lockstep check %s --load-pass-plugin %faults_plugin --backend interp \
// RUN:   --pass-pipeline 'plant-fault{op=spirv.ISub kind=swap}' | FileCheck %s

spirv.func @f(%a: i32, %b: i32) -> !spirv.struct<(i32, i32, i32)> "None" {
  %sum = spirv.IAdd %a, %b : i32
  // CHECK: :[[@LINE+1]]:{{.*}} wrong code for spirv.ISub
  %difference = spirv.ISub %a, %b : i32
  %0 = spirv.Undef : !spirv.struct<(i32, i32, i32)>
  %1 = spirv.CompositeInsert %sum, %0[0 : i32] : i32 into !spirv.struct<(i32, i32, i32)>
  %2 = spirv.CompositeInsert %difference, %1[1 : i32] : i32 into !spirv.struct<(i32, i32, i32)>
  %3 = spirv.CompositeInsert %sum, %2[2 : i32] : i32 into !spirv.struct<(i32, i32, i32)>
  spirv.ReturnValue %3 : !spirv.struct<(i32, i32, i32)>
}
