#include "sylver/cluster/cluster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sylver/core/budget.hpp"

namespace sylver {
namespace {

struct Failure {
  /// When ranks fail in different ways, all report the kind that comes last in this list.
  enum Kind : std::uint8_t { kNone, kStopped, kTooLarge, kDamaged, kBadInput, kSystem, kCheck };
  Kind kind = kNone;
  std::string what;
  StopReason reason = StopReason::kNone;

  friend auto fields(Failure& failure) {
    return std::tie(failure.kind, failure.what, failure.reason);
  }
};

Failure failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Stopped& error) {
    return {Failure::kStopped, error.what(), error.reason};
  } catch (const TooLarge& error) {
    return {Failure::kTooLarge, error.what()};
  } catch (const DamagedFile& error) {
    return {Failure::kDamaged, error.what()};
  } catch (const BadInput& error) {
    return {Failure::kBadInput, error.what()};
  } catch (const CheckFailed& error) {
    return {Failure::kCheck, error.what()};
  } catch (const std::bad_alloc&) {
    return {Failure::kSystem, "out of memory; set a lower `memory`"};
  } catch (const std::exception& error) {
    return {Failure::kSystem, error.what()};
  }
}

[[noreturn]] void raise_failure(const Failure& failure) {
  if (failure.kind == Failure::kStopped) throw Stopped(failure.what, failure.reason);
  if (failure.kind == Failure::kTooLarge) throw TooLarge(failure.what);
  if (failure.kind == Failure::kDamaged) throw DamagedFile(failure.what);
  if (failure.kind == Failure::kBadInput) throw BadInput(failure.what);
  if (failure.kind == Failure::kCheck) throw CheckFailed(failure.what);
  throw SystemFailure(failure.what);
}

}  // namespace

int Budget::ranks() const { return cluster == nullptr ? 1 : cluster->size(); }

void Cluster::abort(std::string_view why) { throw SystemFailure(std::string(why)); }

std::vector<std::string> Cluster::all_to_all(std::vector<std::string> messages) {
  const auto swap_all = [this](const auto& out, auto& in, const auto& bytes_of) {
    std::vector<Outgoing> sends;
    std::vector<Incoming> receives;
    for (int other = 0; other < size(); ++other) {
      if (other == rank()) continue;
      const auto sent = std::as_bytes(bytes_of(out[other]));
      const auto received = std::as_writable_bytes(bytes_of(in[other]));
      if (!sent.empty()) sends.push_back({other, sent});
      if (!received.empty()) receives.push_back({other, received});
    }
    transfer(sends, receives);
  };
  std::vector<std::size_t> lengths;
  for (const std::string& message : messages) lengths.push_back(message.size());
  std::vector<std::size_t> coming(size());
  swap_all(lengths, coming, [](auto& length) { return std::span(&length, 1); });

  std::vector<std::string> received;
  for (const std::size_t length : coming) received.emplace_back(length, '\0');
  swap_all(messages, received, [](auto& message) { return std::span(message); });
  received[rank()] = std::move(messages[rank()]);
  return received;
}

bool Cluster::any(bool condition) { return std::ranges::max(gather(condition ? 1 : 0)) == 1; }

void Cluster::together(const std::function<void()>& work) {
  if (size() == 1) return work();
  const Failure own = failure_of(work);
  Failure worst;
  const std::string message = own.kind == Failure::kNone ? "" : to_message(own);
  for (const std::string& bytes : all_to_all(std::vector(size(), message))) {
    if (bytes.empty()) continue;
    if (auto found = from_message<Failure>(bytes); found.kind > worst.kind)
      worst = std::move(found);
  }
  failed_together_ = worst.kind != Failure::kNone;
  if (failed_together_) raise_failure(worst);
}

void Cluster::in_step(const std::function<void()>& work) {
  if (size() == 1) return work();
  failed_together_ = false;
  const Failure failure = failure_of(work);
  if (failure.kind == Failure::kNone) return;
  // Every Stopped comes from together(), though saving a checkpoint has reset the flag since.
  if (!failed_together_ && failure.kind != Failure::kStopped) {
    abort(fmt::format("rank {}: {}", rank(), failure.what));
  }
  raise_failure(failure);
}

std::vector<std::string> Cluster::run_task(const RemoteTask& task, const std::string& request) {
  std::vector<std::string> reply(size());
  together([&] {
    if (!request.empty()) reply[0] = task(request);
  });
  return all_to_all(std::move(reply));
}

std::vector<std::string> Cluster::dispatch(std::string_view name,
                                           const std::vector<std::string>& requests,
                                           const RemoteTask& own) {
  std::vector<std::string> orders(size());
  for (int other = 1; other < size(); ++other)
    orders[other] =
        fmt::format("{}\n{}", name, other < std::ssize(requests) ? requests[other] : "");
  all_to_all(std::move(orders));
  return run_task(own, requests.front());
}

void Cluster::serve(const std::map<std::string, RemoteTask, std::less<>>& tasks) {
  while (true) {
    // An order has the task's name on its first line. An empty one dismisses the rank.
    const std::string order = all_to_all(std::vector<std::string>(size())).front();
    if (order.empty()) return;
    const std::size_t end = order.find('\n');
    // The leader hears of a failure too, and decides what comes next.
    failure_of([&] { run_task(tasks.at(order.substr(0, end)), order.substr(end + 1)); });
  }
}

void Cluster::dismiss() { all_to_all(std::vector<std::string>(size())); }

}  // namespace sylver
