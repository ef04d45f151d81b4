// Several processes, called ranks, that work on one job. This class is a single rank; a subclass
// supplies the transport.
//
// Rank 0 leads: it runs the program, and sends tasks to the others, which serve. Every other
// function here is collective: all ranks call it, in the same order, each from one thread.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/cluster/message.hpp"

namespace sylver {

class Cluster {
 public:
  struct Outgoing {
    int rank;
    std::span<const std::byte> bytes;
  };
  struct Incoming {
    int rank;
    std::span<std::byte> bytes;
  };
  /// A remote task turns the bytes of a request into those of its reply.
  using RemoteTask = std::function<std::string(const std::string&)>;

  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  virtual ~Cluster() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  [[nodiscard]] bool leads() const { return rank() == 0; }

  /// Sends and receives all these messages before it returns. Both ends know each length, which is
  /// not 0, and messages between two ranks arrive in order. Only the ranks named take part.
  virtual void transfer(std::span<const Outgoing> /*sends*/,
                        std::span<const Incoming> /*receives*/) {}
  /// Ends every rank, when they can no longer keep in step.
  [[noreturn]] virtual void abort(std::string_view why);

  /// Sends `messages[r]` to rank r, and returns what each rank sent to this one.
  std::vector<std::string> all_to_all(std::vector<std::string> messages);

  /// Returns every rank's value, in the order of the ranks.
  template <class T>
  std::vector<T> gather(const T& value) {
    std::vector<T> values;
    for (const std::string& bytes : all_to_all(std::vector(size(), to_message(value)))) {
      values.push_back(from_message<T>(bytes));
    }
    return values;
  }
  /// Returns whether the condition holds on some rank.
  bool any(bool condition);

  /// Runs work that is not collective. If it throws on any rank, this throws on all.
  void together(const std::function<void()>& work);
  /// Runs collective work. An exception that did not come from together() aborts the cluster.
  void in_step(const std::function<void()>& work);

  /// The leader calls this to have rank r run the task of that name on `requests[r]`, unless that
  /// is empty. The leader runs `own`. Returns the replies, or throws what some rank threw.
  std::vector<std::string> dispatch(std::string_view name, const std::vector<std::string>& requests,
                                    const RemoteTask& own);
  /// The other ranks call this to run tasks until the leader calls dismiss().
  void serve(const std::map<std::string, RemoteTask, std::less<>>& tasks);
  void dismiss();

 private:
  std::vector<std::string> run_task(const RemoteTask& task, const std::string& request);

  bool failed_together_ = false;
};

}  // namespace sylver
