#include "fuzz/reduce/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {

Attribute Holder::get() const {
  return argument ? cast<FunctionOpInterface>(op).getArgAttr(*argument, name) : op->getAttr(name);
}

void Holder::set(Attribute value) const {
  if (argument && value)
    cast<FunctionOpInterface>(op).setArgAttr(*argument, name, value);
  else if (argument)
    cast<FunctionOpInterface>(op).removeArgAttr(*argument, name);
  else if (value)
    op->setAttr(name, value);
  else
    op->removeAttr(name);
}

SmallVector<Holder> constantsOf(const Program &program) {
  SmallVector<Holder> holders;
  forEachOp(program, [&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (isa<IntegerAttr, FloatAttr, ElementsAttr>(attribute.getValue()) &&
          (op->hasTrait<OpTrait::ConstantLike>() || attribute.getName().strref().ends_with("_val")))
        holders.push_back({op, attribute.getName()});
  });
  return holders;
}

SmallVector<Holder> inputsOf(const Program &program) {
  SmallVector<Holder> holders;
  FunctionOpInterface function = program.function();
  auto name = StringAttr::get(function.getContext(), hints::input);
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    if (function.getArgAttr(index, name))
      holders.push_back({function, name, index});
  return holders;
}

SmallVector<Attribute> scalarsOf(Attribute value) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return {value};
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || !elements.getElementType().isIntOrIndexOrFloat())
    return {};
  auto scalars = elements.tryGetValues<Attribute>();
  if (!scalars || elements.empty() || (!elements.isSplat() && elements.size() > maxScalars))
    return {};
  return elements.isSplat() ? SmallVector<Attribute>{*scalars->begin()}
                            : SmallVector<Attribute>(scalars->begin(), scalars->end());
}

Attribute fromScalars(Type type, ArrayRef<Attribute> scalars) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? DenseElementsAttr::get(shaped, scalars) : scalars.front();
}

} // namespace lockstep
