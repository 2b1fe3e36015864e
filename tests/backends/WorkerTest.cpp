#include "backends/Worker.h"

#include <gmock/gmock.h>

#include "llvm/ADT/ScopeExit.h"

#include <csignal>
#include <thread>
#include <unistd.h>

namespace lockstep {
namespace {

/// Counts the requests that its process has seen, and misbehaves on demand.
Worker::Handler makeHandler() {
  return [count = 0](llvm::StringRef request) mutable {
    Worker::enterItem(7);
    Worker::enterPass("some-pass");
    if (request == "abort") {
      llvm::errs() << "first words\nlast words\n";
      std::abort();
    }
    if (request == "exit")
      _exit(3);
    for (volatile bool isSpinning = request == "spin"; isSpinning;)
      ;
    return request.starts_with("echo") ? request.str() : std::to_string(++count);
  };
}

TEST(Worker, KeepsItsProcessBetweenRequests) {
  Worker worker({}, makeHandler);
  EXPECT_EQ(std::get<std::string>(worker.call("")), "1");
  EXPECT_EQ(std::get<std::string>(worker.call("")), "2");
  std::string large = "echo" + std::string(1 << 23, 'x');
  EXPECT_TRUE(std::get<std::string>(worker.call(large)) == large);
}

TEST(Worker, ReportsADeathAndStartsAfresh) {
  Worker worker({}, makeHandler);
  worker.call("");
  Death death = std::get<Death>(worker.call("abort"));
  EXPECT_EQ(death.cause, "Aborted (last words)");
  EXPECT_EQ(death.pass, "some-pass");
  EXPECT_EQ(death.item, 7U);
  EXPECT_FALSE(death.timedOut);
  EXPECT_EQ(std::get<Death>(worker.call("exit")).cause, "exit status 3");
  EXPECT_EQ(std::get<std::string>(worker.call("")), "1");
}

TEST(Worker, DiesWhereAnExceptionIsThrown) {
  Worker sibling({}, makeHandler);
  // The test framework has a handler further up, as has a container that constructs a worker.
  Worker worker({}, [] {
    return [](llvm::StringRef) -> std::string {
      Worker::enterPass("some-pass");
      llvm::scope_exit leave([] { Worker::enterPass(""); });
      throw std::bad_alloc();
    };
  });
  Death death = std::get<Death>(worker.call(""));
  EXPECT_THAT(death.cause, testing::HasSubstr("bad_alloc"));
  EXPECT_EQ(death.pass, "some-pass");
  EXPECT_EQ(std::get<std::string>(sibling.call("")), "1");
}

TEST(Worker, BlamesNoRequestForADeathBetweenTwo) {
  Worker worker({}, [] {
    return [](llvm::StringRef request) {
      return request == "who" ? std::to_string(getpid()) : request.str();
    };
  });
  pid_t child = std::stoi(std::get<std::string>(worker.call("who")));
  kill(child, SIGKILL);
  while (kill(child, 0) == 0)
    std::this_thread::yield();
  EXPECT_EQ(std::get<std::string>(worker.call("first")), "first");
  EXPECT_EQ(std::get<std::string>(worker.call("second")), "second");
}

TEST(Worker, GoesOnAfterARequestThatDoesNotFit) {
  Worker worker({.megabytes = 16}, makeHandler);
  EXPECT_TRUE(std::holds_alternative<Death>(worker.call(std::string(1 << 27, 'x'))));
  EXPECT_EQ(std::get<std::string>(worker.call("")), "1");
}

TEST(Worker, StartsAfreshOnDemand) {
  Worker worker({}, makeHandler);
  worker.restart();
  worker.call("");
  worker.restart();
  worker.restart();
  EXPECT_EQ(std::get<std::string>(worker.call("")), "1");
}

TEST(Worker, CanBeAllowedLessForOneRequest) {
  Worker worker({}, [] {
    return [](llvm::StringRef request) {
      Worker::limitGrowth(16);
      if (request == "lifted")
        Worker::limitGrowth(std::nullopt);
      if (request == "hasty")
        Worker::limitTime(1, Worker::Scope::PipelineUnderTest);
      Worker::enterPass("some-pass");
      for (volatile bool isSpinning = request == "hasty"; isSpinning;)
        ;
      return std::string(1 << 26, 'x');
    };
  });
  EXPECT_TRUE(std::holds_alternative<Death>(worker.call("")));
  EXPECT_EQ(std::get<std::string>(worker.call("lifted")).size(), 1U << 26);
  EXPECT_EQ(std::get<Death>(worker.call("hasty")).cause, "no result within 1 s");
}

TEST(Worker, EndsWhatRunsTooLong) {
  Worker worker({.seconds = 1}, makeHandler);
  EXPECT_TRUE(std::get<Death>(worker.call("spin")).timedOut);
  EXPECT_EQ(std::get<std::string>(worker.call("")), "1");
}

} // namespace
} // namespace lockstep
