// Ops whose constraints are not TOSA's, for `lockstep conform` to find.

include "lowerings/spirv_tosa/Families.td"

def LooseAddOp : Binary<"Add", !listconcat(OnlyI8, I32OrFloat)>;
def StrictClzOp : TosaOp<"Clz", (ins), (ins Ranks<OnlyI32, 5>:$input1), Ranks<OnlyI32, 5>,
                         [SameShape<["input1", "output"]>]>;
