// Steps that take away attributes, and make constants and inputs plainer.
#include "backends/Inspect.h"
#include "fuzz/reduce/Constants.h"
#include "fuzz/reduce/Size.h"
#include "lowerings/common/Resources.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/Builders.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A large value is cleared in this many pieces, and what is left of it in as many again.
constexpr size_t piecesPerValue = 32;
/// Scalars are made plainer one by one once no more than this many are left.
constexpr size_t maxScalarsTriedSingly = 8;

Edit setting(const Holder &holder, Attribute value) {
  return [=](Draft &draft) {
    holder.in(draft).set(value);
    return true;
  };
}

/// Flags, decorations and foreign attributes. The target stays, since it says what is valid.
Edits dropAttributes(const Program &program) {
  Edits edits;
  program.module.get()->walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      StringRef name = attribute.getName();
      bool isFlag = llvm::is_contained(
          {"overflowFlags", "fastmath", "fastmathFlags", "isExact", "roundingmode", "res_attrs"},
          name);
      if (isFlag || (op->getDiscardableAttr(name) && !name.ends_with("target_env")))
        edits.push_back(setting({op, attribute.getName()}, nullptr));
    }
  });
  return edits;
}

Edits narrowTarget(const Program &program) {
  ModuleOp module = *program.module;
  Holder holder = {module, StringAttr::get(module.getContext(), spirv::getTargetEnvAttrName())};
  auto original = dyn_cast_or_null<spirv::TargetEnvAttr>(holder.get());
  if (!original)
    return {};
  auto without = [=](auto unwanted) -> Edit {
    return [=](Draft &draft) {
      auto target = cast<spirv::TargetEnvAttr>(holder.in(draft).get());
      std::tuple lists = {llvm::to_vector<8>(target.getCapabilities()),
                          llvm::to_vector<8>(target.getExtensions())};
      llvm::erase(std::get<SmallVector<decltype(unwanted), 8>>(lists), unwanted);
      auto triple = spirv::VerCapExtAttr::get(target.getVersion(), std::get<0>(lists),
                                              std::get<1>(lists), target.getContext());
      holder.in(draft).set(spirv::TargetEnvAttr::get(triple, target.getResourceLimits(),
                                                     target.getClientAPI(), target.getVendorID(),
                                                     target.getDeviceType(), target.getDeviceID()));
      return true;
    };
  };
  Edits edits;
  for (spirv::Capability capability : original.getCapabilities())
    if (capability != spirv::Capability::Shader && capability != spirv::Capability::Kernel)
      edits.push_back(without(capability));
  for (spirv::Extension extension : original.getExtensions())
    edits.push_back(without(extension));
  return edits;
}

Edits inlineResources(const Program &program) {
  Edits edits;
  for (const Holder &holder : constantsOf(program))
    if (auto resource = dyn_cast<DenseResourceElementsAttr>(holder.get());
        resource && resource.size() <= maxScalars)
      edits.push_back(setting(holder, inlineResource(resource)));
  return edits;
}

/// Such as no padding, or strides of 1.
Edits plainerSettings(const Program &program) {
  Edits edits;
  forEachOp(program, [&](Operation *op) {
    if (!isComputation(op))
      return;
    Builder builder(op);
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      Holder holder = {op, attribute.getName()};
      if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute.getValue()))
        for (int64_t plain : {0, 1})
          edits.push_back(setting(
              holder, builder.getDenseI64ArrayAttr(SmallVector<int64_t>(list.size(), plain))));
      else if (isa<BoolAttr>(attribute.getValue()))
        edits.push_back(setting(holder, builder.getBoolAttr(false)));
    }
  });
  return edits;
}

/// Those that weigh less than `scalar`, the lightest first.
SmallVector<Attribute> plainerThan(Attribute scalar) {
  Type type = cast<TypedAttr>(scalar).getType();
  SmallVector<Attribute> options;
  if (auto integer = dyn_cast<IntegerAttr>(scalar)) {
    APInt bits = integer.getValue();
    unsigned width = bits.getBitWidth();
    for (const APInt &plain :
         {APInt(width, 0), APInt(width, 1), APInt::getAllOnes(width),
          APInt(2, 3).zextOrTrunc(width), bits.ashr(bits.getSignificantBits() / 2), bits.ashr(1)})
      options.push_back(IntegerAttr::get(type, plain));
  } else if (APFloat value = cast<FloatAttr>(scalar).getValue();
             APFloat::semanticsHasZero(value.getSemantics())) {
    APFloat whole = value;
    whole.roundToIntegral(APFloat::rmTowardZero);
    for (const APFloat &plain :
         {APFloat::getZero(value.getSemantics()), APFloat::getOne(value.getSemantics()),
          APFloat::getOne(value.getSemantics(), /*Negative=*/true), whole, llvm::abs(value)})
      options.push_back(FloatAttr::get(type, plain));
  }
  llvm::erase_if(options, [&](Attribute plain) { return weightOf(plain) >= weightOf(scalar); });
  return options;
}

Edit settingScalars(const Holder &holder, SmallVector<size_t> positions, Attribute scalar) {
  return [=, positions = std::move(positions)](Draft &draft) {
    auto value = cast<TypedAttr>(holder.in(draft).get());
    SmallVector<Attribute> scalars = scalarsOf(value);
    // An edit before this one may have left all scalars the same.
    for (size_t position : positions)
      scalars[std::min(position, scalars.size() - 1)] = scalar;
    holder.in(draft).set(fromScalars(value.getType(), scalars));
    return true;
  };
}

/// Calls `visit` for each value with scalars that could be plainer, with the positions of those.
void forEachHeavy(ArrayRef<Holder> holders,
                  function_ref<void(const Holder &, ArrayRef<Attribute>, ArrayRef<size_t>)> visit) {
  for (const Holder &holder : holders) {
    SmallVector<Attribute> scalars = scalarsOf(holder.get());
    SmallVector<size_t> heavy;
    for (auto [position, scalar] : llvm::enumerate(scalars))
      if (weightOf(scalar) > 0 && !plainerThan(scalar).empty())
        heavy.push_back(position);
    if (!heavy.empty())
      visit(holder, scalars, heavy);
  }
}

template <SmallVector<Holder> (*Holders)(const Program &)>
Edits clearScalars(const Program &program) {
  Edits edits;
  forEachHeavy(Holders(program), [&](const Holder &holder, auto scalars, ArrayRef<size_t> heavy) {
    Attribute zero = plainerThan(scalars[heavy.front()]).front();
    size_t piece = llvm::divideCeil(heavy.size(), piecesPerValue);
    for (size_t first = 0; first < heavy.size(); first += piece)
      edits.push_back(
          settingScalars(holder, llvm::to_vector(heavy.drop_front(first).take_front(piece)), zero));
  });
  return edits;
}

template <SmallVector<Holder> (*Holders)(const Program &)>
Edits plainerScalars(const Program &program) {
  Edits edits;
  forEachHeavy(Holders(program), [&](const Holder &holder, auto scalars, ArrayRef<size_t> heavy) {
    if (heavy.size() <= maxScalarsTriedSingly) {
      for (size_t position : heavy)
        for (Attribute plain : llvm::drop_begin(plainerThan(scalars[position])))
          edits.push_back(settingScalars(holder, {position}, plain));
      return;
    }
    for (Attribute plain : llvm::drop_begin(plainerThan(scalars[heavy.front()])))
      edits.push_back(settingScalars(holder, llvm::to_vector(heavy), plain));
  });
  return edits;
}

} // namespace

ArrayRef<Step> valueSteps() {
  static constexpr std::array steps = {
      Step{dropAttributes, /*combines=*/true},
      Step{narrowTarget, /*combines=*/true, /*keepsInput=*/true},
      Step{inlineResources, /*combines=*/true, /*keepsInput=*/true},
      Step{plainerSettings},
      Step{clearScalars<constantsOf>, /*combines=*/true, /*keepsInput=*/true},
      Step{plainerScalars<constantsOf>, /*combines=*/false, /*keepsInput=*/true},
      Step{clearScalars<inputsOf>, /*combines=*/true, /*keepsInput=*/true},
      Step{plainerScalars<inputsOf>, /*combines=*/false, /*keepsInput=*/true}};
  return steps;
}

} // namespace lockstep
