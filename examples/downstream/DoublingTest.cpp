#include "Doubling.h"

#include "lockstep/api/Matchers.h"

TEST(Doubling, KeepsValues) {
  registerDoubling();
  const char *source = R"(
    func.func @twice(%x: i32) -> i32 {
      %two = arith.constant 2 : i32
      %0 = arith.muli %x, %two : i32
      return %0 : i32
    })";
  EXPECT_THAT(source, lockstep::IsPreservedBy("double-by-adding"));
  EXPECT_THAT(source, lockstep::IsPreservedBy("double-by-adding,lockstep-arith-to-spirv"));
}
