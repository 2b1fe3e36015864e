// A large sparse matrix-vector product.
#pragma once

#include <cstdint>
#include <string>

namespace lockstep::bench {

/// The text of a function `@product` that adds a CSR matrix times a vector to another vector.
std::string sparseProduct();

/// A Matrix Market file of a square matrix, whose rows have from 0 to twice the mean length.
std::string randomMatrix(int64_t size, int64_t entries);

} // namespace lockstep::bench
