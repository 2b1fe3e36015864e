#include "fuzz/generators/Resources.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

DenseResourceElementsAttr lockstep::toResource(DenseElementsAttr values) {
  MLIRContext *context = values.getContext();
  unsigned width = values.getElementType().getIntOrFloatBitWidth();
  // Each element takes a whole number of bytes, least significant first.
  std::string bytes;
  for (const APInt &element : values.bitcast(IntegerType::get(context, width)).getValues<APInt>())
    for (unsigned bit = 0; bit < width; bit += 8)
      bytes += char(element.extractBitsAsZExtValue(std::min(8U, width - bit), bit));

  // A context would rename a second resource of one name, and a program's text would then depend on
  // the programs before it.
  std::string name = "r" + llvm::utohexstr(llvm::xxh3_64bits(bytes));
  auto &manager = DenseResourceElementsHandle::getManagerInterface(context);
  if (auto *known = manager.getBlobManager().lookup(name))
    return DenseResourceElementsAttr::get(
        values.getType(),
        DenseResourceElementsHandle(known, context->getLoadedDialect<BuiltinDialect>()));
  return DenseResourceElementsAttr::get(
      values.getType(), name,
      HeapAsmResourceBlob::allocateAndCopyWithAlign(ArrayRef(bytes.data(), bytes.size()),
                                                    alignof(uint64_t), /*dataIsMutable=*/false));
}
