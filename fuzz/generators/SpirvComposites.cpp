#include "fuzz/generators/SpirvComposites.h"

#include "oracles/Program.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/Utils/LayoutUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The address of a new private variable of the module; or null, if that is steered away from.
Value addGlobal(FunctionBuilder &function, Type type) {
  if (!function.workshop.steering.allowsOp("spirv.GlobalVariable") ||
      !function.workshop.steering.allowsOp("spirv.mlir.addressof"))
    return {};
  OpBuilder outer = OpBuilder::atBlockBegin(function.workshop.module.getBody());
  Location location = function.location();
  auto global = spirv::GlobalVariableOp::create(
      outer, location, TypeAttr::get(spirv::PointerType::get(type, spirv::StorageClass::Private)),
      outer.getStringAttr("v" + Twine(placeOf(location).line)));
  return spirv::AddressOfOp::create(function.builder, function.location(), global);
}

class Composites {
public:
  Composites(FunctionBuilder &function, const Palette &palette, bool isShader)
      : function(function), choices(function.choices), b(function.builder), palette(palette),
        isShader(isShader) {}

  void construct() {
    Type type = anyComposite();
    SmallVector<Value> members;
    for (size_t i = 0; i < Layout::memberCount(type); ++i)
      members.push_back(function.pick(memberOf(type, i)));
    function.add("spirv.CompositeConstruct", members, type);
  }

  void extractOrInsert() {
    Value composite = someComposite();
    Type type = composite.getType();
    SmallVector<int32_t> path;
    do {
      path.push_back(choices.below(Layout::memberCount(type)));
      type = memberOf(type, path.back());
    } while (Layout::memberCount(type) > 0 && choices.percent(50));
    NamedAttribute indices("indices", b.getI32ArrayAttr(path));
    if (choices.percent(60))
      function.add("spirv.CompositeExtract", composite, type, indices);
    else
      function.add("spirv.CompositeInsert", {function.pick(type), composite}, composite.getType(),
                   indices);
  }

  void shuffle() {
    Type element = choices.pick(palette.favourites);
    VectorType first = vectorOf(element);
    VectorType second = vectorOf(element);
    VectorType result = vectorOf(element);
    SmallVector<int32_t> components;
    for (int64_t i = 0; i < result.getNumElements(); ++i)
      components.push_back(choices.percent(3) ? -1
                                              : int32_t(choices.below(first.getNumElements() +
                                                                      second.getNumElements())));
    function.add("spirv.VectorShuffle", {function.pick(first), function.pick(second)}, result,
                 NamedAttribute("components", b.getI32ArrayAttr(components)));
  }

  /// A bit cast between a scalar and a vector.
  void repack() {
    Type narrow = number();
    Type wide = number();
    if (!narrow || !wide)
      return;
    unsigned lanes = wide.getIntOrFloatBitWidth() / narrow.getIntOrFloatBitWidth();
    if (lanes != 2 && lanes != 4)
      return;
    narrow = VectorType::get(lanes, narrow);
    if (choices.percent(50))
      std::swap(narrow, wide);
    function.add("spirv.Bitcast", function.pick(narrow), wide);
  }

  void integerDot() {
    StringRef name = choices.pick<StringRef>({"spirv.SDot", "spirv.UDot", "spirv.SUDot"});
    bool isPacked = choices.percent(50);
    // MLIR wants the result to be as wide as a whole vector.
    Type narrow = choices.pick<Type>({b.getI8Type(), b.getI16Type(), b.getI32Type()});
    Type from = isPacked ? Type(b.getI32Type()) : vectorOf(narrow);
    size_t least = isPacked ? 32 : Layout::memberCount(from) * narrow.getIntOrFloatBitWidth();
    if (least > 64)
      return;
    Type to = least > 32 || choices.percent(25) ? b.getI64Type() : b.getI32Type();
    SmallVector<NamedAttribute> attributes;
    if (isPacked)
      attributes.emplace_back("format", b.getAttr<spirv::PackedVectorFormatAttr>(
                                            spirv::PackedVectorFormat::PackedVectorFormat4x8Bit));
    if (choices.percent(50)) {
      function.add(name, {function.pick(from), function.pick(from)}, to, attributes);
      return;
    }
    auto factor = [&] {
      return isPacked ? function.pick(from) : function.pickIn(from, Range::integers(0, 127));
    };
    function.add((name + "AccSat").str(), {factor(), factor(), function.pick(to)}, to, attributes);
  }

  void matrixOp() {
    Type real = element(llvm::IsaPred<FloatType>, b.getF32Type());
    int64_t rows = choices.between(2, 4);
    int64_t inner = choices.between(2, 4);
    int64_t columns = choices.between(2, 3);
    auto vector = [&](int64_t size) { return VectorType::get(size, real); };
    auto matrix = [&](int64_t height, int64_t width) {
      return spirv::MatrixType::get(vector(height), width);
    };
    auto tame = [&](Type type) { return function.argument(type, Range::floats(-8, 8)); };
    Type left = matrix(rows, inner);
    switch (choices.below(5)) {
    case 0:
      function.add("spirv.Transpose", function.pick(left), matrix(inner, rows));
      break;
    case 1:
      function.add("spirv.MatrixTimesScalar", {function.pick(left), function.pick(real)}, left);
      break;
    case 2:
      function.add("spirv.MatrixTimesVector", {tame(left), tame(vector(inner))}, vector(rows));
      break;
    case 3:
      function.add("spirv.VectorTimesMatrix", {tame(vector(rows)), tame(left)}, vector(inner));
      break;
    default:
      function.add("spirv.MatrixTimesMatrix", {tame(left), tame(matrix(inner, columns))},
                   matrix(rows, columns));
    }
  }

  void glslOp() {
    Type word = b.getI32Type();
    auto floats = [&](int64_t size) { return VectorType::get(size, b.getF32Type()); };
    auto within = [&](Type type, double bound) {
      return function.pickIn(type, Range::floats(-bound, bound));
    };
    switch (choices.below(6)) {
    case 0:
      function.add("spirv.GL.PackHalf2x16", within(floats(2), 1000), word);
      break;
    case 1:
      function.add("spirv.GL.UnpackHalf2x16", function.pick(word), floats(2));
      break;
    case 2:
      function.add("spirv.GL.PackSnorm4x8", within(floats(4), 2), word);
      break;
    case 3:
      function.add("spirv.GL.UnpackSnorm4x8", function.pick(word), floats(4));
      break;
    case 4:
      function.add("spirv.GL.Cross", {within(floats(3), 100), within(floats(3), 100)}, floats(3));
      break;
    default:
      Type type = palette.shaped(choices, element(llvm::IsaPred<FloatType>, b.getF32Type()));
      function.add("spirv.GL.FrexpStruct", within(type, 1e300),
                   spirv::StructType::get({type, shapedLike(type, word)}));
    }
  }

  /// Stores a composite, writes a part of it through a pointer, and reads a part or the whole back.
  void throughMemory() {
    Value whole = someComposite();
    Value variable = addSpirvVariable(function, whole);
    if (choices.percent(25) && function.workshop.steering.allowsOp("spirv.CopyMemory")) {
      Value copy = addSpirvVariable(function, function.pick(whole.getType()));
      function.add("spirv.CopyMemory", {copy, variable}, {});
      variable = copy;
    }
    if (Value part = accessChain(variable))
      function.add("spirv.Store", {part, function.pick(pointeeOf(part))}, {});
    Value part = choices.percent(50) ? accessChain(variable) : Value();
    function.add("spirv.Load", part ? part : variable, pointeeOf(part ? part : variable));
  }

private:
  static Type pointeeOf(Value pointer) {
    return cast<spirv::PointerType>(pointer.getType()).getPointeeType();
  }
  static Type memberOf(Type type, size_t index) { return Layout(32).memberOf(type, index).type; }

  Value accessChain(Value variable) {
    Type type = pointeeOf(variable);
    SmallVector<Value> operands = {variable};
    do {
      auto last = int64_t(Layout::memberCount(type)) - 1;
      int64_t known = choices.between(0, last);
      operands.push_back(Layout::isStruct(type)
                             ? function.integer(b.getI32Type(), known)
                             : function.pickIn(b.getI32Type(), Range::integers(0, last)));
      type = memberOf(type, known);
    } while (Layout::memberCount(type) > 0 && choices.percent(50));
    spirv::StorageClass storage = cast<spirv::PointerType>(variable.getType()).getStorageClass();
    Operation *chain =
        function.create("spirv.AccessChain", operands, spirv::PointerType::get(type, storage));
    if (function.isAllowed(chain))
      return chain->getResult(0);
    chain->erase();
    return {};
  }

  Type element(function_ref<bool(Type)> fits, Type fallback) {
    auto options = llvm::filter_to_vector(palette.all, fits);
    return options.empty() ? fallback : choices.pick(options);
  }

  Type number() {
    return element([](Type each) { return !each.isInteger(1); }, Type());
  }

  VectorType vectorOf(Type element) { return VectorType::get(choices.between(2, 4), element); }

  Type scalarOrVector() { return palette.shaped(choices, choices.pick(palette.favourites)); }

  /// An array or a struct, whose members are such too if it `nests`.
  Type aggregate(bool nests) {
    auto member = [&] {
      return nests && choices.percent(70) ? aggregate(/*nests=*/false) : scalarOrVector();
    };
    if (choices.percent(50))
      return spirv::StructType::get({member(), member()});
    Type element = member();
    return spirv::ArrayType::get(element, choices.between(1, 3));
  }

  /// A shader's aggregate may have the offsets and strides of a buffer's, unless it holds booleans.
  Type anyComposite() {
    if (choices.percent(30))
      return vectorOf(choices.pick(palette.favourites));
    Type type = aggregate(/*nests=*/choices.percent(20));
    auto isBoolean = [](const Run &run) { return run.scalar.width == 1; };
    if (!isShader || !choices.percent(15) || llvm::any_of(Layout(32).runsOf(type), isBoolean))
      return type;
    return VulkanLayoutUtils::decorateType(spirv::StructType::get(type)).getElementType(0);
  }

  /// Null if it is steered away from. MLIR has no constant structs.
  Value constantArray() {
    Type type = scalarOrVector();
    for (int depth = choices.pick({1, 1, 2}); depth > 0; --depth)
      type = spirv::ArrayType::get(type, choices.between(1, 3));
    Value array = function.constant(type);
    return function.isAllowed(array.getDefiningOp()) ? array : Value();
  }

  Value someComposite() {
    Value known = function.find([](Type type) { return Layout::memberCount(type) > 0; });
    if (known && choices.percent(80))
      return known;
    Value array = choices.percent(function.workshop.constantShare) ? constantArray() : Value();
    return array ? array : function.pick(anyComposite());
  }

  FunctionBuilder &function;
  Choices &choices;
  OpBuilder &b;
  const Palette &palette;
  bool isShader;
};

} // namespace

Value addSpirvVariable(FunctionBuilder &function, Value initial) {
  OpBuilder &b = function.builder;
  NamedAttribute storage("storage_class",
                         b.getAttr<spirv::StorageClassAttr>(spirv::StorageClass::Function));
  Type pointer = spirv::PointerType::get(initial.getType(), spirv::StorageClass::Function);
  Value variable = function.choices.percent(12) ? addGlobal(function, initial.getType()) : Value();
  if (!variable && initial.getDefiningOp<spirv::ConstantOp>() && !function.isNested())
    return function.create("spirv.Variable", initial, pointer, storage)->getResult(0);
  if (!variable)
    variable = function.create("spirv.Variable", {}, pointer, storage)->getResult(0);
  function.create("spirv.Store", {variable, initial}, {});
  return variable;
}

void addSpirvComposite(FunctionBuilder &function, const Palette &palette, bool isShader) {
  using Recipe = void (Composites::*)();
  static constexpr std::array<Recipe, 11> recipes = {
      &Composites::construct,       &Composites::extractOrInsert, &Composites::extractOrInsert,
      &Composites::extractOrInsert, &Composites::shuffle,         &Composites::repack,
      &Composites::integerDot,      &Composites::throughMemory,   &Composites::throughMemory,
      &Composites::matrixOp,        &Composites::glslOp};
  Composites composites(function, palette, isShader);
  (composites.*function.choices.pick(ArrayRef(recipes).drop_back(isShader ? 0 : 2)))();
}

} // namespace lockstep
