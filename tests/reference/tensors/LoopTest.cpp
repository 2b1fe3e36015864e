#include "tests/reference/Evaluate.h"

#include <gtest/gtest.h>

#include <chrono>

namespace lockstep::test {
namespace {

/// Copying the tensor once per row would move 190 GB.
TEST(Loops, InsertInPlace) {
  Program program(R"(
    func.func @main(%x: i32) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %rows = arith.constant 64000 : index
      %columns = arith.constant 2 : index
      %empty = tensor.empty() : tensor<64000x2xi32>
      %all = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %empty) -> tensor<64000x2xi32> {
        %row = scf.for %j = %c0 to %columns step %c1 iter_args(%t = %outer) -> tensor<64000x2xi32> {
          %next = tensor.insert %x into %t[%i, %j] : tensor<64000x2xi32>
          scf.yield %next : tensor<64000x2xi32>
        }
        scf.yield %row : tensor<64000x2xi32>
      }
      %r = tensor.extract %all[%c1, %c1] : tensor<64000x2xi32>
      return %r : i32
    })");
  program.fuel = 1000000;
  auto start = std::chrono::steady_clock::now();
  EXPECT_EQ(program.evaluate("7"), "7");
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(5));
}

TEST(Loops, LeaveEarlierValuesAndLaterRunsAlone) {
  Program program(R"(
    func.func @main(%t: tensor<2xi32>, %x: i32, %i: index) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
      %k = arith.constant dense<5> : tensor<2xi32>
      %a = tensor.insert %x into %k[%i] : tensor<2xi32>
      %same = tensor.cast %t : tensor<2xi32> to tensor<2xi32>
      %b = tensor.insert %x into %same[%i] : tensor<2xi32>
      return %a, %b, %t : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
    })");
  EXPECT_EQ(program.evaluate("1 2 9 0"), "<9, 5> <9, 2> <1, 2>");
  EXPECT_EQ(program.evaluate("3 4 8 1"), "<5, 8> <3, 8> <3, 4>");
}

} // namespace
} // namespace lockstep::test
