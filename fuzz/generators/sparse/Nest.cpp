#include "fuzz/generators/sparse/Nest.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep::sparsegen {
namespace {

/// Of the loop nest. Small nests leave time for more inputs.
constexpr int64_t mostPoints = 160;

constexpr auto forms = std::to_array<Form>({
    // In place.
    {">i", 1},
    {">ij", 1},
    {">ijk", 1},
    // Elementwise, some with broadcasts.
    {"i>i", 5},
    {"i,i>i", 6},
    {"i,i,i>i", 4},
    {"ij>ij", 4},
    {"ij,ij>ij", 5},
    {"ij,j>ij", 2},
    {"ij,i,>ij", 1},
    {"ij,ij,ij>ij", 2},
    {"ijk>ijk", 1},
    {"ijk,ijk>ijk", 1},
    {"ijk,ik>ijk", 1},
    {"i,j>ij", 1, true},
    // Reductions.
    {"i>", 8},
    {"ij>", 3},
    {"ij>i", 6},
    {"ij>j", 2},
    {"ij,ij>i", 2},
    {"ijk>", 1},
    {"ijk>i", 1},
    {"ijk>ij", 1},
    {"ijk>k", 1},
    // Products.
    {"i,i>", 6, true, "linalg.dot"},
    {"i,i,i>", 1, true},
    {"ij,j>i", 14, true, "linalg.matvec"},
    {"ij,i>j", 5, true},
    {"i,ij>j", 2, true, "linalg.vecmat"},
    {"ik,kj>ij", 8, true, "linalg.matmul"},
    {"kj,ik>ij", 2, true},
    {"ij,ik,jk>ij", 4, true},
    {"ijk,k>ij", 2, true},
    {"ikl,kj,lj>ij", 1, true},
    {"ijl,ilk>ijk", 1, true, "linalg.batch_matmul"},
});

SmallVector<StringRef, 4> termsOf(const Form &form) {
  auto [inputs, output] = form.subscripts.split('>');
  SmallVector<StringRef, 4> terms;
  if (!inputs.empty())
    inputs.split(terms, ',');
  terms.push_back(output);
  return terms;
}

const Form *drawForm(Choices &choices, size_t rank) {
  SmallVector<const Form *, 128> options;
  for (const Form &form : forms)
    if (rank == 0 || form.subscripts.ltrim('>').find_first_of(",>") == rank)
      options.append(form.weight, &form);
  return choices.pick(options);
}

int64_t drawLength(Choices &choices, int64_t lanes) {
  // Past the greatest coordinate that a signed byte holds.
  if (choices.percent(3))
    return choices.between(130, 150);
  if (choices.percent(40))
    return choices.between(2 * lanes + 1, 2 * lanes + 4);
  return std::max<int64_t>(choices.pick({lanes - 1, lanes, lanes + 1, 2 * lanes, 2 * lanes + 1}),
                           1);
}

/// The loops, of which `first` lists those of the first operand. They are the outer ones.
SmallVector<Axis, 4> drawLoops(Choices &choices, unsigned count, ArrayRef<unsigned> first,
                               ArrayRef<Axis> given, unsigned lanes) {
  SmallVector<unsigned, 4> order(first);
  if (choices.percent(30))
    for (size_t at = order.size(); at > 1; --at)
      std::swap(order[at - 1], order[choices.below(at)]);
  for (unsigned loop = 0; loop < count; ++loop)
    if (!llvm::is_contained(first, loop))
      order.push_back(loop);

  SmallVector<Axis, 4> loops(count);
  int64_t points = 1;
  for (unsigned depth = count; depth-- > 0;) {
    Axis &loop = loops[order[depth]];
    bool isLong = depth + 1 == count || (depth + 1 == first.size() && choices.percent(50));
    loop.size = isLong ? drawLength(choices, lanes) : choices.pick({1, 2, 2, 3, 3, 4});
    if (points > 1)
      loop.size = std::clamp<int64_t>(mostPoints / points, 1, loop.size);
    loop.depth = depth;
    points *= loop.size;
  }
  if (choices.percent(10)) {
    bool isTwoOfFour = choices.percent(35);
    ArrayRef<unsigned> blocked = isTwoOfFour || choices.percent(30) ? first.take_back()
                                 : choices.percent(20)              ? first.take_front()
                                                                    : first.take_back(2);
    for (unsigned index : blocked) {
      loops[index].block = isTwoOfFour ? 4 : choices.pick({2, 2, 3, 4});
      int64_t blocks = llvm::divideCeil(loops[index].size, loops[index].block);
      loops[index].size = loops[index].block * (blocks + (blocks == 1 && choices.percent(90)));
    }
  }
  // The given axes keep their order among themselves, and no two loops get the same depth.
  for (auto [index, axis] : llvm::zip(first, given)) {
    loops[index] = axis;
    loops[index].depth =
        llvm::count_if(given, [&](const Axis &other) { return other.depth < axis.depth; });
  }
  return loops;
}

/// Turns the last subscript into a sum or a multiple, as in a convolution.
void complicate(Choices &choices, Operand &operand, ArrayRef<Axis> loops) {
  AffineExpr &subscript = operand.subscripts.back();
  int64_t &size = operand.axes.back().size;
  unsigned other = choices.below(loops.size());
  if (choices.percent(60)) {
    subscript = subscript + getAffineDimExpr(other, subscript.getContext());
    size += loops[other].size - 1;
  } else {
    int64_t factor = choices.pick({1, 2, 3});
    int64_t offset = choices.pick({0, 1, 2});
    subscript = subscript * factor + offset;
    size = (size - 1) * factor + offset + 1;
  }
}

} // namespace

Nest drawNest(MLIRContext *context, Choices &choices, unsigned lanes, ArrayRef<Axis> first) {
  Nest nest = {drawForm(choices, first.size())};
  nest.isNamed = !nest.form->namedOp.empty() && choices.percent(20);
  SmallVector<StringRef, 4> terms = termsOf(*nest.form);
  auto loopsOf = [](StringRef term) {
    return llvm::map_to_vector<3>(term, [](char letter) { return unsigned(letter - 'i'); });
  };
  unsigned count = *llvm::max_element(nest.form->subscripts) - 'i' + 1;
  SmallVector<Axis, 4> loops = drawLoops(choices, count, loopsOf(terms.front()), first, lanes);
  for (unsigned loop = 0; loop < count; ++loop)
    nest.isReduction.push_back(!terms.back().contains(char('i' + loop)));

  for (auto [index, term] : llvm::enumerate(terms)) {
    Operand &operand = nest.operands.emplace_back();
    bool isOutput = index + 1 == terms.size();
    operand.isSparse =
        index == 0 ||
        (!term.empty() && choices.percent(isOutput                                         ? 8
                                          : term == terms.front() && !nest.form->isProduct ? 25
                                                                                           : 7));
    SmallVector<unsigned, 3> own = loopsOf(term);
    // A dense operand is mostly laid out in the order in which it is walked.
    if (!operand.isSparse && !nest.isNamed && choices.percent(90))
      llvm::sort(own, [&](unsigned a, unsigned b) { return loops[a].depth < loops[b].depth; });
    for (unsigned loop : own) {
      operand.subscripts.push_back(getAffineDimExpr(loop, context));
      operand.axes.push_back(loops[loop]);
    }
    if (operand.isSparse && index > 0 && own.size() > 1 && choices.percent(8))
      std::swap(operand.axes.front().depth, operand.axes.back().depth);
    if (!operand.isSparse && !isOutput && !nest.isNamed && !own.empty() &&
        terms.front().contains(char('i' + own.back())) && choices.percent(6))
      complicate(choices, operand, loops);
  }
  return nest;
}

} // namespace lockstep::sparsegen
