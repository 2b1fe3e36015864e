// How AddressSanitizer behaves in a build with LOCKSTEP_SANITIZE.
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)

/// MLIR's libraries are not instrumented, so they would not undo what its headers poison.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:detect_leaks=0";
}

extern "C" const char *__ubsan_default_options() { return "print_stacktrace=1"; }

/// A worker's last line becomes the message of its finding, so a report ends with its summary.
extern "C" void __sanitizer_report_error_summary(const char *summary) {
  std::fprintf(stderr, "%s\n", summary);
  std::abort();
}

// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
