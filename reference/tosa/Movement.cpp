// TOSA's data layout operators, GATHER and SCATTER. They keep every bit.
#include "reference/tosa/Setup.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

/// What MLIR writes for a size that the other operands imply.
constexpr int64_t implied = -1;

/// The result is the first operand, read through `layout`.
Kernel reading(Strided layout) {
  Strided target = Strided::dense(layout.shape);
  return [layout = std::move(layout), target = std::move(target)](const Call &call) {
    copyStrided(call.in[0], layout, call.out[0], target);
  };
}

Kernel concatenate(Setup &setup) {
  size_t axis = setup.axis();
  Dims shape(setup.shape(0));
  SmallVector<size_t> runs;
  int64_t total = 0;
  for (unsigned i = 0; i < setup.operandCount(); ++i) {
    ArrayRef<int64_t> part = setup.shape(i);
    shape[axis] = part.size() == shape.size() ? part[axis] : 0;
    setup.errorIf(part != ArrayRef(shape), "the operands differ in another dimension");
    runs.push_back(countOf(ArrayRef(shape).drop_front(axis)));
    total += shape[axis];
  }
  shape[axis] = total;
  setup.yield(shape);
  return [runs, rows = countOf(ArrayRef(shape).take_front(axis))](const Call &call) {
    Element *out = call.out[0];
    for (size_t row = 0; row < rows; ++row)
      for (auto [in, run] : llvm::zip(call.in, runs))
        out = std::copy_n(in + row * run, run, out);
  };
}

Kernel pad(Setup &setup) {
  ArrayRef<int64_t> inner = setup.shape(0);
  Dims pads = setup.extents(1, 2 * inner.size());
  setup.errorIf(llvm::any_of(pads, [](int64_t size) { return size < 0; }), "a pad is negative");
  setup.errorIf(setup.elements(2).size() != 1, "a parameter must have one element");
  Dims shape;
  Dims starts;
  for (auto [axis, size] : llvm::enumerate(inner)) {
    starts.push_back(pads[2 * axis]);
    shape.push_back(pads[2 * axis] + size + pads[2 * axis + 1]);
  }
  setup.yield(shape);
  if (setup.hasFailed())
    return nullptr;
  return [source = Strided::dense(inner),
          target = *Strided::dense(shape).slice(starts, inner)](const Call &call) {
    std::fill_n(call.out[0], call.count, *call.in[2]);
    copyStrided(call.in[0], source, call.out[0], target);
  };
}

Kernel reshape(Setup &setup) {
  Dims shape = setup.extents(1, setup.elements(1).size());
  size_t count = countOf(setup.shape(0));
  if (auto *open = llvm::find(shape, implied); open != shape.end()) {
    *open = 1;
    *open = int64_t(count / std::max<size_t>(countOf(shape), 1));
  }
  setup.errorIf(countOf(shape) != count, "the element counts differ");
  setup.yield(shape);
  return [](const Call &call) { std::copy_n(call.in[0], call.count, call.out[0]); };
}

Kernel reverse(Setup &setup) {
  size_t axis = setup.axis();
  Strided layout = Strided::dense(setup.shape(0));
  layout.offset = (layout.shape[axis] - 1) * layout.strides[axis];
  layout.strides[axis] *= -1;
  setup.yield(layout.shape);
  return reading(layout);
}

Kernel slice(Setup &setup) {
  ArrayRef<int64_t> whole = setup.shape(0);
  Dims starts = setup.extents(1, whole.size());
  Dims sizes = setup.extents(2, whole.size());
  for (auto [size, start, end] : llvm::zip(sizes, starts, whole))
    if (size == implied)
      size = end - start;
  std::optional<Strided> part = Strided::dense(whole).slice(starts, sizes);
  setup.errorIf(!part || llvm::is_contained(sizes, 0), "the slice is empty or out of bounds");
  setup.yield(sizes);
  return part ? reading(*part) : nullptr;
}

Kernel tile(Setup &setup) {
  Strided source = Strided::dense(setup.shape(0));
  Dims multiples = setup.extents(1, source.shape.size());
  Strided repeated;
  Dims shape;
  for (auto [times, size, stride] : llvm::zip(multiples, source.shape, source.strides)) {
    repeated.shape.append({times, size});
    repeated.strides.append({0, stride});
    shape.push_back(times * size);
  }
  setup.yield(shape);
  return reading(repeated);
}

Kernel transpose(Setup &setup) {
  Dims order = setup.list("perms");
  setup.errorIf(!std::ranges::is_permutation(
                    order, llvm::to_vector(llvm::seq<int64_t>(int64_t(setup.shape(0).size())))),
                "the order is no permutation");
  if (setup.hasFailed())
    return nullptr;
  Strided layout = Strided::dense(setup.shape(0)).permute(order);
  setup.yield(layout.shape);
  return reading(layout);
}

/// GATHER's and SCATTER's `values`, as rows of channels, and the indices that name those rows.
struct Lookup {
  explicit Lookup(Setup &setup)
      : batches(setup.shape(0)[0]), rows(setup.shape(0)[1]), channels(setup.shape(0)[2]),
        indices(setup.shape(1)[1]) {
    setup.errorIf(setup.shape(1)[0] != batches, "the operands' batch sizes differ");
  }

  /// Calls `visit(number of the index, number of its row)`, both counted over all batches.
  void forEach(const Call &call, function_ref<void(int64_t, int64_t)> visit) const {
    for (int64_t i = 0; i < batches * indices; ++i) {
      const Element &index = call.in[1][i];
      if (index.isPoison() || index.word >= uint64_t(rows))
        return call.machine.undefined("an index is unknown or out of range");
      visit(i, i / indices * rows + int64_t(index.word));
    }
  }

  Dims listedShape() const { return {batches, indices, channels}; }

  int64_t batches;
  int64_t rows;
  int64_t channels;
  int64_t indices;
};

Kernel gather(Setup &setup) {
  Lookup lookup(setup);
  setup.yield(lookup.listedShape());
  return [lookup, size = lookup.channels](const Call &call) {
    lookup.forEach(call, [&](int64_t index, int64_t row) {
      std::copy_n(call.in[0] + row * size, size, call.out[0] + index * size);
    });
  };
}

Kernel scatter(Setup &setup) {
  Lookup lookup(setup);
  setup.errorIf(Dims(setup.shape(2)) != lookup.listedShape(), "the input has the wrong shape");
  setup.yield(setup.shape(0));
  return [lookup, size = lookup.channels](const Call &call) {
    std::copy_n(call.in[0], call.count, call.out[0]);
    llvm::SmallBitVector written(lookup.batches * lookup.rows);
    lookup.forEach(call, [&](int64_t index, int64_t row) {
      if (written.test(row))
        call.machine.undefined("an index is scattered to twice");
      written.set(row);
      std::copy_n(call.in[2] + index * size, size, call.out[0] + row * size);
    });
  };
}

} // namespace

void defineMovement(OpTable &table) {
  defineOperators(table, {
                             {"concat", concatenate},
                             {"pad", pad},
                             {"reshape", reshape},
                             {"reverse", reverse},
                             {"slice", slice},
                             {"tile", tile},
                             {"transpose", transpose},
                             {"gather", gather},
                             {"scatter", scatter},
                         });
}

} // namespace lockstep::tosaops
