#include "backends/cpu/Calls.h"

#include "backends/Finishing.h"
#include "backends/cpu/Runtime.h"
#include "reference/Values.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Allocator.h"

#include <cstring>

using namespace mlir;

namespace lockstep {
namespace {

llvm::BumpPtrAllocator &arena() {
  static llvm::BumpPtrAllocator memory;
  return memory;
}

/// A descriptor is two pointers, an offset, and then the sizes and the strides.
constexpr size_t descriptorHead = 3;

/// One argument or result.
struct Port {
  Port(Type type, const Layout &layout)
      : tensor(dyn_cast<RankedTensorType>(type)), runs(layout.runsOf(type)),
        elements(layout.sizeOf(type)), words(wordsFor(type, layout)) {}

  size_t bytesPerScalar() const {
    return llvm::PowerOf2Ceil(llvm::divideCeil(runs.front().scalar.width, 8));
  }

  RankedTensorType tensor;
  Runs runs;
  size_t elements;
  size_t words;
};

void writeTensor(const Port &port, ArrayRef<Element> elements, uint64_t *descriptor) {
  std::vector<uint64_t> words(elements.size());
  toWords(elements, port.runs, words.data());
  size_t bytes = port.bytesPerScalar();
  size_t step = port.runs.front().scalar.size();
  auto *buffer = static_cast<char *>(allocateForCall(bytes * port.runs.front().count));
  for (size_t i = 0; i < port.runs.front().count; ++i)
    std::memcpy(buffer + i * bytes, &words[i * step], std::min(bytes, 8 * step));
  descriptor[0] = descriptor[1] = reinterpret_cast<uintptr_t>(buffer);
  descriptor[2] = 0;
  size_t rank = port.tensor.getRank();
  uint64_t stride = 1;
  for (size_t axis = rank; axis-- > 0; stride *= port.tensor.getDimSize(axis)) {
    descriptor[descriptorHead + axis] = port.tensor.getDimSize(axis);
    descriptor[descriptorHead + rank + axis] = stride;
  }
}

llvm::Error readTensor(const Port &port, const uint64_t *descriptor, Element *elements) {
  size_t rank = port.tensor.getRank();
  SmallVector<int64_t> sizes(descriptor + descriptorHead, descriptor + descriptorHead + rank);
  if (ArrayRef(sizes) != port.tensor.getShape())
    return llvm::createStringError("a result of type " + toText(port.tensor.clone(sizes)) +
                                   " instead of " + toText(port.tensor));
  const char *buffer = nullptr;
  std::memcpy(static_cast<void *>(&buffer), descriptor + 1, sizeof buffer);
  size_t bytes = port.bytesPerScalar();
  size_t step = port.runs.front().scalar.size();
  std::vector<uint64_t> words(port.elements);
  for (size_t i = 0; i < port.runs.front().count; ++i) {
    uint64_t offset = descriptor[2];
    for (size_t axis = rank, rest = i; axis-- > 0; rest /= sizes[axis])
      offset += rest % sizes[axis] * descriptor[descriptorHead + rank + axis];
    std::memcpy(&words[i * step], buffer + offset * bytes, std::min(bytes, 8 * step));
  }
  fromWords(words.data(), port.runs, elements);
  return llvm::Error::success();
}

} // namespace

void *allocateForCall(size_t size) {
  constexpr int pattern = 0xa5;
  return std::memset(arena().Allocate(size, llvm::Align(16)), pattern, size);
}

size_t wordsFor(TypeRange types, const Layout &layout) {
  size_t words = 0;
  for (Type type : types) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    words += tensor ? descriptorHead + 2 * tensor.getRank() : layout.sizeOf(type);
  }
  return words;
}

llvm::Expected<Rows> callOnRows(EntryPoint entry, const Signature &signature, const Rows &inputs) {
  Layout layout = signature.layout();
  auto portOf = [&](Type type) { return Port(type, layout); };
  auto arguments = llvm::map_to_vector<8>(signature.arguments, portOf);
  auto results = llvm::map_to_vector<4>(signature.results, portOf);
  std::vector<uint64_t> in(wordsFor(signature.arguments, layout));
  std::vector<uint64_t> out(wordsFor(signature.results, layout));
  std::vector<Element> row(layout.sizeOf(signature.results));
  Rows outputs;
  outputs.reserve(inputs.size(), row.size());
  for (size_t index = 0; index < inputs.size(); ++index) {
    arena().Reset();
    ArrayRef<Element> rest = inputs[index];
    uint64_t *word = in.data();
    for (const Port &port : arguments) {
      if (port.tensor)
        writeTensor(port, rest.take_front(port.elements), word);
      else
        toWords(rest.take_front(port.elements), port.runs, word);
      rest = rest.drop_front(port.elements);
      word += port.words;
    }
    llvm::fill(out, 0);
    entry(in.data(), out.data());
    llvm::scope_exit cleanUp(freeSparseTensors);
    word = out.data();
    Element *element = row.data();
    for (const Port &port : results) {
      if (!port.tensor)
        fromWords(word, port.runs, element);
      else if (llvm::Error error = readTensor(port, word, element))
        return error;
      word += port.words;
      element += port.elements;
    }
    outputs.append(row);
  }
  return outputs;
}

} // namespace lockstep
