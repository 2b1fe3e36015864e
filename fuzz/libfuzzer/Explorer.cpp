#include "fuzz/libfuzzer/Explorer.h"

#include "fuzz/InputFile.h"
#include "fuzz/libfuzzer/Feedback.h"
#include "fuzz/libfuzzer/Tracer.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <semaphore.h>
#include <thread>

using llvm::ArrayRef;
using llvm::StringRef;

extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*target)(const uint8_t *, size_t));

namespace lockstep {
namespace {

/// So many repeats in a row go unjudged at most, since a narrow vocabulary may have nothing else.
constexpr unsigned maxPassedOver = 8;

// Messages are made of 32-bit words, and of frames: a size and that many bytes.

std::string bytesOf(ArrayRef<uint32_t> words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uint32_t)};
}

std::vector<uint32_t> wordsOf(StringRef bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  return words;
}

std::string framed(StringRef bytes) { return bytesOf(uint32_t(bytes.size())) + bytes.str(); }

StringRef takeFrame(StringRef &bytes) {
  StringRef frame = bytes.substr(sizeof(uint32_t), wordsOf(bytes.take_front(sizeof(uint32_t)))[0]);
  bytes = bytes.drop_front(sizeof(uint32_t) + frame.size());
  return frame;
}

/// Takes a framed script and then the features to avoid, and gives the program's features.
Worker::Handler serveTraces(const Toolchain &toolchain, const Sequence &sequence) {
  return [tracer = std::make_shared<Tracer>(toolchain, sequence)](StringRef request) {
    StringRef script = takeFrame(request);
    std::vector<uint32_t> avoided = wordsOf(request);
    return bytesOf(tracer->trace(script, {avoided.begin(), avoided.end()}).features);
  };
}

void await(sem_t &semaphore) { llvm::sys::RetryAfterSignal(-1, ::sem_wait, &semaphore); }

/// libFuzzer never returns, so it has a thread of its own, which runs only during a request.
class Fuzzer {
public:
  Fuzzer(const Toolchain &toolchain, const Limits &limits, const Sequence &sequence,
         const std::string &corpus, uint32_t seed, bool prunes)
      : tracer(std::in_place, limits, [&] { return serveTraces(toolchain, sequence); }) {
    if (std::error_code error = llvm::sys::fs::create_directories(corpus, /*IgnoreExisting=*/true,
                                                                  llvm::sys::fs::all_all))
      llvm::reportFatalUsageError(llvm::createFileError(corpus, error));
    if (prunes)
      for (const std::string &path :
           llvm::expectedToOptional(listFolder(corpus)).value_or(std::vector<std::string>()))
        if (std::optional<std::string> script = llvm::expectedToOptional(readFile(path)))
          unproven[llvm::xxh3_64bits(*script)] = path;
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    std::thread([=, this] { drive(corpus, seed); }).detach();
  }

  /// Takes a count and then the features to avoid, and gives that many framed scripts. An empty
  /// request is the last.
  std::string serve(StringRef request) {
    if (request.empty()) {
      tracer.reset();
      return "";
    }
    wanted = wordsOf(request).front();
    avoided = request.drop_front(sizeof(uint32_t));
    sem_post(&asked);
    await(answered);
    return std::exchange(scripts, {});
  }

private:
  void drive(const std::string &corpus, uint32_t seed) {
    std::vector<std::string> words = {
        "lockstep", StringRef(corpus).starts_with("-") ? "./" + corpus : corpus,
        "-seed=" + std::to_string(seed), "-max_len=" + std::to_string(longestScript), "-reload=10",
        "-verbosity=0",
        // Waiting for a request would count as a slow input.
        "-timeout=0", "-report_slow_units=" + std::to_string(INT32_MAX), "-rss_limit_mb=0"};
    for (const char *signal : {"int", "term", "xfsz", "segv", "abrt"})
      words.push_back(llvm::formatv("-handle_{0}=0", signal));
    auto arguments = llvm::map_to_vector(words, [](std::string &word) { return word.data(); });
    int count = int(arguments.size());
    char **vector = arguments.data();
    static Fuzzer *self = this;
    await(asked);
    LLVMFuzzerRunDriver(&count, &vector, [](const uint8_t *data, size_t size) {
      return self->test(llvm::toStringRef(ArrayRef(data, size)));
    });
  }

  int test(StringRef script) {
    if (wanted == 0) {
      sem_post(&answered);
      await(asked);
    }
    std::string frame = framed(script);
    std::variant<std::string, Death> reply = tracer->call(frame + avoided);
    const auto *bytes = std::get_if<std::string>(&reply);
    std::vector<uint32_t> features = wordsOf(bytes ? *bytes : "");
    feedBack(features);
    // A program that kills the tracer has no features. The campaign still judges it.
    if (bytes && isRepeat(*bytes) && passedOver < maxPassedOver) {
      ++passedOver;
    } else {
      passedOver = 0;
      --wanted;
      scripts += frame;
    }
    if (!unproven.empty())
      prune(script, features);
    return 0;
  }

  /// Whether a recent program had just these `features`. Many mutations change no choice.
  bool isRepeat(StringRef features) {
    uint64_t hash = llvm::xxh3_64bits(features);
    return std::exchange(recent[hash % recent.size()], hash) == hash;
  }

  /// libFuzzer loads the shortest inputs first.
  void prune(StringRef script, ArrayRef<uint32_t> features) {
    auto input = unproven.extract(llvm::xxh3_64bits(script));
    if (!input)
      return;
    size_t before = proven.size();
    proven.insert_range(llvm::map_range(features, [](uint32_t each) { return each >> 1; }));
    if (proven.size() == before)
      std::ignore = llvm::sys::fs::remove(input.mapped());
  }

  std::optional<Worker> tracer;
  sem_t asked{};
  sem_t answered{};
  uint32_t wanted = 0;
  std::string avoided;
  std::string scripts;
  std::vector<uint64_t> recent = std::vector<uint64_t>(1 << 16);
  unsigned passedOver = 0;
  /// By hash, the paths of the inputs that have yet to be loaded; and the features of the others.
  std::map<uint64_t, std::string> unproven;
  FeatureSet proven;
};

} // namespace

Explorer::Explorer(const Toolchain &toolchain, const Limits &limits, const Sequence &sequence,
                   const std::string &folder, uint64_t seed, bool prunes) {
  for (const Preset *preset : sequence.lowerings) {
    Sequence one = sequence;
    one.lowerings = {preset};
    fuzzers.emplace_back(limits, [&]() -> Worker::Handler {
      // To libFuzzer, a seed of 0 means any.
      auto fuzzer =
          std::make_shared<Fuzzer>(toolchain, limits, one, folder + "/corpus/" + preset->name.str(),
                                   Choices::derive(seed, fuzzers.size()) % INT32_MAX + 1, prunes);
      return [fuzzer](StringRef request) { return fuzzer->serve(request); };
    });
  }
}

Explorer::~Explorer() {
  // Each waits for its tracer, which would else be left to init.
  for (Worker &fuzzer : fuzzers)
    fuzzer.call("");
}

llvm::Expected<Scripts> Explorer::next(uint64_t first, uint64_t count,
                                       ArrayRef<FeatureSet> avoided) {
  Scripts scripts;
  for (uint64_t offset = 0; offset < std::min<uint64_t>(count, fuzzers.size()); ++offset) {
    size_t lowering = (first + offset) % fuzzers.size();
    std::vector<uint32_t> request = {uint32_t(llvm::divideCeil(count - offset, fuzzers.size()))};
    llvm::append_range(request, avoided[lowering]);
    std::variant<std::string, Death> reply = fuzzers[lowering].call(bytesOf(request));
    if (const auto *death = std::get_if<Death>(&reply))
      return llvm::createStringError("libFuzzer stopped: " + death->cause);
    StringRef frames = std::get<std::string>(reply);
    for (uint64_t index = first + offset; !frames.empty(); index += fuzzers.size())
      scripts[index] = takeFrame(frames);
  }
  return scripts;
}

} // namespace lockstep
