#pragma once

/// Registers `double-by-adding`, which rewrites `x * 2` as `x + x`.
void registerDoubling();
