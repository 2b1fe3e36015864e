// The instructions of GLSL.std.450 that pack floats into a word, and unpack them.
#include "reference/scalar/Floats.h"
#include "reference/scalar/Moves.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Packs the components' fields, which `encode` gives, from the low bits up.
template <typename Encode>
void pack(Decoder &decoder, Encode encode) {
  decoder.emit([encode, from = decoder.operand(0), to = decoder.result().data](Machine &) {
    *to = {};
    for (size_t i = 0; i < from.size; ++i) {
      std::optional<uint64_t> field = encode(FloatSet::load(from.data[i]));
      if (!field) {
        *to = Element::poison();
        return;
      }
      to->word |= *field << (32 / from.size * i);
    }
  });
}

template <typename Decode>
void unpack(Decoder &decoder, Decode decode) {
  decoder.emit([decode, from = decoder.operand(0).data, to = decoder.result()](Machine &) {
    unsigned width = 32 / to.size;
    for (size_t i = 0; i < to.size; ++i) {
      uint64_t field = (from->word >> (width * i)) & llvm::maskTrailingOnes<uint64_t>(width);
      to.data[i] = from->isPoison() ? Element::poison() : decode(field).store();
    }
  });
}

Scalar halfOf(Decoder &decoder) {
  return decoder.layout.scalarOf(Float16Type::get(decoder.op->getContext()));
}

/// Either neighbour may be chosen, so only a value that f16 holds has known bits.
void packHalves(Decoder &decoder) {
  pack(decoder,
       [half = halfOf(decoder),
        math = floats::mathFor(decoder, halfOf(decoder)).withVulkanBounds().unpreserved()](
           const FloatSet &x) -> std::optional<uint64_t> {
         Element rounded = math.round(x).store();
         std::optional<APInt> bits = moves::bitsOf(&rounded, half, math.followsOneExecution());
         return bits ? std::optional(bits->getZExtValue()) : std::nullopt;
       });
}

void unpackHalves(Decoder &decoder) {
  unpack(decoder,
         [math = floats::mathFor(decoder, halfOf(decoder)).withVulkanBounds().unpreserved()](
             uint64_t bits) { return math.admit(FloatSet::of(math.format.decode(bits))); });
}

double clampToUnit(double value) { return std::clamp(value, -1.0, 1.0); }

/// round(clamp(c, -1, 1) * 127), with ties either way.
void packSignedNormals(Decoder &decoder) {
  pack(decoder,
       [math = floats::mathFor(decoder, decoder.operandScalar(0)).withVulkanBounds()](
           const FloatSet &x) -> std::optional<uint64_t> {
         FloatSet scaled = math.multiply(math.exact(x, clampToUnit), FloatSet::of(127));
         if (math.followsOneExecution() && !scaled.any)
           return scaled.nan ? 0 : uint8_t(int(std::rint(scaled.lo)));
         double lo = std::ceil(scaled.lo - 0.5);
         if (scaled.any || scaled.nan || lo != std::floor(scaled.hi + 0.5))
           return std::nullopt;
         return uint8_t(int(lo));
       });
}

/// clamp(f / 127, -1, 1).
void unpackSignedNormals(Decoder &decoder) {
  unpack(decoder, [math = floats::mathFor(decoder, decoder.resultScalar()).withVulkanBounds()](
                      uint64_t bits) {
    return math.exact(math.divide(FloatSet::of(int8_t(bits)), FloatSet::of(127)), clampToUnit);
  });
}

} // namespace

void defineSpirvPacking(OpTable &table) {
  table.define("spirv.GL.", readSpirvRules,
               {
                   {"PackHalf2x16", packHalves},
                   {"UnpackHalf2x16", unpackHalves},
                   {"PackSnorm4x8", packSignedNormals},
                   {"UnpackSnorm4x8", unpackSignedNormals},
               });
}

} // namespace lockstep
