// Keeps a forked process from returning into the code that forked it.
#pragma once

namespace lockstep {

/// Runs `body(argument)` and exits. An exception that leaves `body` ends the process where it was
/// thrown, as in a program without handlers: the handlers and destructors further up the stack are
/// the parent's, and would close its sockets and remove its files.
[[noreturn]] void runBehindBarrier(void (*body)(void *), void *argument);

} // namespace lockstep
