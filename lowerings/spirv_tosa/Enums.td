// The enumerations of the instruction set.

#ifndef LOCKSTEP_SPIRV_TOSA_ENUMS
#define LOCKSTEP_SPIRV_TOSA_ENUMS

include "mlir/IR/EnumAttr.td"

// The cases count from 1, as in the binary form.
class Enumeration<string name, list<string> spellings>
    : I32EnumAttr<name, !interleave(spellings, "/"),
                  !foreach(i, !range(spellings), I32EnumAttrCase<spellings[i], !add(i, 1)>)> {
  let cppNamespace = "::lockstep::spirv_tosa";
}

def AccType : Enumeration<"AccType", ["INT32", "FP16", "FP32", "INT48"]>;
def NaNMode : Enumeration<"NaNMode", ["Propagate", "Ignore"]>;
def ResizeMode : Enumeration<"ResizeMode", ["NearestNeighbor", "Bilinear"]>;
def RoundingMode : Enumeration<"RoundingMode", ["SingleRound", "InexactRound", "DoubleRound"]>;

#endif // LOCKSTEP_SPIRV_TOSA_ENUMS
