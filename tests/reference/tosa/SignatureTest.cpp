#include "reference/OpTable.h"
#include "reference/tosa/Signatures.h"
#include "tests/reference/Evaluate.h"

#include <gmock/gmock.h>

namespace lockstep::tosaops {
namespace {

using testing::ElementsAre;

/// Every op with semantics must also have a case, which another test checks.
TEST(Signatures, AllHaveSemantics) {
  std::vector<llvm::StringRef> defined = OpTable::get().names();
  for (const Operator &each : operators())
    if (each.name != "variable")
      EXPECT_TRUE(llvm::is_contained(defined, "tosa." + each.name.str())) << each.name.str();
  EXPECT_EQ(operators().size(), 74U);
}

TEST(Signatures, NameWhatTheyNeed) {
  auto needs = [](llvm::StringRef name, Kind input, Kind output) {
    for (const Signature &signature : operatorNamed(name)->signatures)
      if (signature.input == input && signature.output == output)
        return namesOf(signature.profiles | signature.extensions);
    return llvm::SmallVector<llvm::StringRef>{"absent"};
  };
  EXPECT_THAT(needs("add", Kind::I32, Kind::I32), ElementsAre("pro_int", "pro_fp"));
  EXPECT_THAT(needs("clamp", Kind::I16, Kind::I16), ElementsAre("pro_int", "int16"));
  EXPECT_THAT(needs("cast", Kind::BF16, Kind::F8E5M2), ElementsAre("pro_fp", "bf16", "fp8e5m2"));
  EXPECT_THAT(needs("clamp", Kind::I32, Kind::I32), ElementsAre("absent"));
  EXPECT_THAT(needs("cast", Kind::F16, Kind::BF16), ElementsAre("absent"));
  EXPECT_THAT(needs("matmul", Kind::BF16, Kind::BF16), ElementsAre("absent"));
}

TEST(Signatures, KindsAndTypesCorrespond) {
  for (int kind = int(Kind::Bool); kind <= int(Kind::F32); ++kind)
    EXPECT_EQ(kindOf(typeOf(Kind(kind), &test::context())), Kind(kind));
}

} // namespace
} // namespace lockstep::tosaops
