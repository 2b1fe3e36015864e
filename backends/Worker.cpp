#include "backends/Worker.h"

#include "backends/Barrier.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"

#include <array>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <map>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::StringRef;

namespace lockstep {

/// Shared between a child and the process that calls it.
struct Worker::Activity {
  using Name = std::array<char, 192>;

  unsigned limit() const { return backend[0] ? seconds : std::min(seconds, passSeconds); }

  unsigned seconds;
  unsigned passSeconds = UINT_MAX;
  /// Whether a request awaits its reply, and how much of it is still in the socket.
  bool isBusy = false;
  uint64_t unread = 0;
  std::optional<size_t> item;
  Name backend;
  Name pass;
  Name pattern;
  std::pair<uint64_t, uint64_t> place;
  /// Of the stack, if it crashed.
  std::array<void *, 5> frames;
};

namespace {

/// Set in children only.
Worker::Activity *current = nullptr;

/// A deadlock uses no CPU, so wall time is limited too, to this multiple.
constexpr unsigned wallTimeFactor = 12;
/// The CPU time of a whole request, as a multiple of the limit. Nothing else bounds the reference.
constexpr unsigned requestTimeFactor = 10;

/// A reply or a request; or the word to a child to end, or the keeper's that it died with `status`.
struct Header {
  bool isDeath = false;
  int status = 0;
  uint64_t size = 0;
};

template <typename T>
T orDie(T result, const char *what) {
  if (result == T(-1))
    llvm::reportFatalUsageError(llvm::Twine("cannot ") + what +
                                " for a worker: " + llvm::sys::StrError());
  return result;
}

bool receiveAll(int socket, void *data, size_t size) {
  for (char *at = static_cast<char *>(data); size > 0;) {
    ssize_t count = llvm::sys::RetryAfterSignal(-1, ::recv, socket, at, size, 0);
    if (count <= 0)
      return false;
    at += count;
    size -= count;
  }
  return true;
}

void sendAll(int socket, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t count =
        llvm::sys::RetryAfterSignal(-1, ::send, socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count <= 0)
      return;
    bytes = bytes.drop_front(count);
  }
}

void sendMessage(int socket, Header header, StringRef body) {
  header.size = body.size();
  sendAll(socket, StringRef(reinterpret_cast<const char *>(&header), sizeof header));
  sendAll(socket, body);
}

bool receiveMessage(int socket, Header &header, std::string &body) {
  if (!receiveAll(socket, &header, sizeof header))
    return false;
  body.resize(header.size);
  return receiveAll(socket, body.data(), body.size());
}

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void store(Worker::Activity::Name &field, StringRef name) {
  *llvm::copy(name.take_front(field.size() - 1), field.begin()) = 0;
}

/// The signal then comes again, with its default action.
void noteFrames(int signal) {
  backtrace(current->frames.data(), int(current->frames.size()));
  raise(signal);
}

/// The exported function of MLIR in or just below which a child's fault is, unless that only drives
/// other code. A child has its libraries where this process has them.
std::string siteOf(llvm::ArrayRef<void *> frames) {
  // Looking up an address takes milliseconds.
  thread_local std::map<void *, std::string> names;
  // The first two frames are the handler's.
  for (void *frame : frames.drop_front(2)) {
    auto [known, isNew] = names.try_emplace(frame);
    if (Dl_info symbol; isNew && dladdr(frame, &symbol) && symbol.dli_sname)
      known->second = symbol.dli_sname;
    StringRef name = known->second;
    if (!name.starts_with("_ZN4mlir") && !name.starts_with("_ZNK4mlir"))
      continue;
    if (llvm::any_of(std::array{"Pattern", "Action", "Pass", "walk"},
                     [&](StringRef driver) { return name.contains(driver); }))
      break;
    std::string site = llvm::demangle(name);
    StringRef within = site;
    return within.consume_front("mlir::") ? within.substr(0, within.find_first_of("(< ")).str()
                                          : "";
  }
  return "";
}

[[noreturn]] void serve(int socket, const Limits &limits,
                        const std::function<Worker::Handler()> &makeHandler) {
  dieWithParent();
  sysv_signal(SIGSEGV, noteFrames);
  Worker::Handler handler;
  for (Header header; receiveAll(socket, &header, sizeof header) && !header.isDeath;) {
    *current = {.seconds = limits.seconds, .isBusy = true, .unread = header.size};
    orDie(ftruncate(STDERR_FILENO, 0), "clear the log");
    std::string request(header.size, 0);
    if (!receiveAll(socket, request.data(), std::exchange(current->unread, 0)))
      break;
    if (!handler)
      handler = makeHandler();
    itimerval whole = {.it_value = {.tv_sec = time_t(limits.seconds) * requestTimeFactor}};
    setitimer(ITIMER_VIRTUAL, &whole, nullptr);
    std::string reply = handler(request);
    Worker::enterBackend("");
    current->isBusy = false;
    sendMessage(socket, {}, reply);
  }
  _exit(0);
}

/// What already counts against the limit on memory: terabytes, in a build with a sanitizer.
rlim_t dataSize() {
  std::array<rlim_t, 6> pages{};
  std::ifstream sizes("/proc/self/statm");
  for (rlim_t &field : pages)
    sizes >> field;
  return pages.back() * getpagesize();
}

void discard(int socket, uint64_t size) {
  std::array<char, 1 << 12> block{};
  while (size > 0 && receiveAll(socket, block.data(), std::min<uint64_t>(size, block.size())))
    size -= std::min<uint64_t>(size, block.size());
}

/// Forks a child whenever a request waits, and answers for one that dies before it has. The keeper
/// never runs the code under test, so each child starts clean.
void keep(int socket, int log, const Limits &limits,
          const std::function<Worker::Handler()> &makeHandler,
          const std::function<void()> &warmUp) {
  dieWithParent();
  // Ctrl-C is the calling process's to handle.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  int null = open("/dev/null", O_RDWR);
  dup2(null, STDIN_FILENO);
  dup2(null, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  rlim_t bytes = dataSize() + (rlim_t(limits.megabytes) << 20);
  rlimit memory = {bytes, bytes};
  rlimit none = {0, 0};
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &none);
  // Compilers allocate and free the same memory over and over; giving it back costs page faults.
  // Huge blocks stay off the heap, or a copy of a stray length would find the heap long enough.
  mallopt(M_TRIM_THRESHOLD, 1 << 28);
  mallopt(M_MMAP_THRESHOLD, 1 << 25);
  Worker::fillMemory(true);
  // The first backtrace loads a library, which a signal handler must not do.
  void *frame = nullptr;
  backtrace(&frame, 1);
  unsigned children = 0;
  for (char next = 0; recv(socket, &next, 1, MSG_PEEK) == 1;) {
    if (children++ == 1) {
      warmUp();
      // Or each child would tidy up the heap, and so copy its pages.
      malloc_trim(0);
    }
    pid_t child = orDie(fork(), "fork");
    if (child == 0)
      serve(socket, limits, makeHandler);
    Header death = {.isDeath = true};
    waitpid(child, &death.status, 0);
    discard(socket, std::exchange(current->unread, 0));
    if (std::exchange(current->isBusy, false))
      sendMessage(socket, death, "");
  }
}

void enter(Worker::Activity::Name &field, StringRef name) {
  store(field, name);
  unsigned seconds = current->backend[0] || current->pass[0] ? current->limit() : 0;
  itimerval limit = {.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(seconds * wallTimeFactor);
}

std::string lastWords(int log) {
  std::array<char, 400> tail{};
  off_t from = std::max<off_t>(0, lseek(log, 0, SEEK_END) - off_t(tail.size()));
  StringRef text(tail.data(), std::max<ssize_t>(0, pread(log, tail.data(), tail.size(), from)));
  text = text.trim();
  return text.substr(text.rfind('\n') + 1).str();
}

} // namespace

Worker::Worker(const Limits &limits, const std::function<Handler()> &makeHandler,
               const std::function<void()> &warmUp) {
  void *shared =
      mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  orDie(reinterpret_cast<intptr_t>(shared), "map memory");
  activity = new (shared) Activity{limits.seconds};
  log = orDie(memfd_create("lockstep-worker", MFD_CLOEXEC), "create a log");
  fcntl(log, F_SETFL, O_APPEND);
  std::array<int, 2> ends{};
  orDie(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "create a socket");
  keeper = orDie(fork(), "fork");
  if (keeper == 0) {
    close(ends[0]);
    current = activity;
    auto body = [&] { keep(ends[1], log, limits, makeHandler, warmUp); };
    runBehindBarrier([](void *callable) { (*static_cast<decltype(body) *>(callable))(); }, &body);
  }
  close(ends[1]);
  socket = ends[0];
}

Worker::~Worker() {
  // Other workers' keepers hold copies of the socket, so closing it would not be seen. Waiting
  // also makes the children's CPU time count as this process's.
  shutdown(socket, SHUT_RDWR);
  llvm::sys::RetryAfterSignal(-1, ::waitpid, keeper, nullptr, 0);
  close(socket);
  close(log);
  munmap(activity, sizeof(Activity));
}

std::variant<std::string, Death> Worker::call(StringRef request) {
  sendMessage(socket, {}, request);
  Header header;
  std::string reply;
  if (!receiveMessage(socket, header, reply))
    llvm::reportFatalUsageError("a worker's keeper process was killed");
  hasChild = !header.isDeath;
  if (hasChild)
    return reply;

  Death death = {.backend = activity->backend.data(),
                 .pass = activity->pass.data(),
                 .attempt = {activity->pattern.data(), activity->place},
                 .site = siteOf(activity->frames),
                 .item = activity->item};
  int signal = WIFSIGNALED(header.status) ? WTERMSIG(header.status) : 0;
  if (signal == SIGVTALRM)
    return Death{.cause = "it takes more than " + std::to_string(requestTimeFactor) +
                          " times the --timeout; raise that, or make the program smaller",
                 .item = death.item};
  death.timedOut = signal == SIGPROF || signal == SIGALRM;
  if (death.timedOut)
    death.cause = "no result within " + std::to_string(activity->limit()) + " s";
  else if (signal)
    death.cause = sigdescr_np(signal);
  else
    death.cause = "exit status " + std::to_string(WEXITSTATUS(header.status));
  if (!death.site.empty())
    death.cause += " in mlir::" + death.site;
  if (std::string words = lastWords(log); !words.empty())
    death.cause += " (" + words + ")";
  return death;
}

void Worker::restart() {
  if (std::exchange(hasChild, false))
    sendMessage(socket, {.isDeath = true}, "");
}

void Worker::enterItem(std::optional<size_t> item) {
  if (current)
    current->item = item;
}

void Worker::enterBackend(StringRef backend) {
  if (current)
    enter(current->backend, backend);
}

void Worker::enterPass(StringRef pass) {
  if (current)
    enter(current->pass, pass);
}

Attempt Worker::enterPattern(const Attempt &attempt) {
  if (!current)
    return {};
  Attempt before = {current->pattern.data(), std::exchange(current->place, attempt.place)};
  store(current->pattern, attempt.pattern);
  return before;
}

void Worker::limitTime(unsigned seconds, Scope scope) {
  if (!current)
    return;
  unsigned &limit = scope == Scope::Everything ? current->seconds : current->passSeconds;
  limit = std::min(limit, seconds);
}

std::optional<unsigned> Worker::passTimeLimit() {
  return current ? std::optional(current->limit()) : std::nullopt;
}

void Worker::fillMemory(bool fills) {
  if (current)
    mallopt(M_PERTURB, fills ? 0xff : 0);
}

void Worker::limitGrowth(std::optional<unsigned> megabytes) {
  rlimit memory{};
  if (!current || getrlimit(RLIMIT_DATA, &memory) != 0)
    return;
  memory.rlim_cur = megabytes ? std::min(dataSize() + (rlim_t(*megabytes) << 20), memory.rlim_max)
                              : memory.rlim_max;
  setrlimit(RLIMIT_DATA, &memory);
}

} // namespace lockstep
