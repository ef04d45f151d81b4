#include <csignal>
#include <cstdio>
#include <exception>
#include <new>
#include <tuple>

#include "experiments/commands/commands.hpp"
#include "experiments/mpi/launch.hpp"
#include "experiments/support/signals.hpp"
#include "sylver/core/errors.hpp"
#include "sylver/solve/serve.hpp"

namespace {

using namespace sylver;

/// Reports what `action` throws.
template <class Action>
int status_of(const Action& action) {
  const auto fail = [](const char* message, cli::ExitStatus status) {
    std::ignore = std::fprintf(stderr, "sylver: %s\n", cli::with_flags(message).c_str());
    return status;
  };
  try {
    return action();
  } catch (const BadInput& error) {
    return fail(error.what(), cli::kBadInput);
  } catch (const CheckFailed& error) {
    return fail(error.what(), cli::kCheckFailed);
  } catch (const Stopped& error) {
    return fail(error.what(), cli::kUnknown);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; set a lower --memory", cli::kSystemFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), cli::kSystemFailed);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return status_of([&]() -> int {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const cli::Launch launch = cli::launch(arguments);
    // A limit on file size should fail the write, like a full disk, and not kill the process.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    if (launch.cluster && !launch.cluster->leads()) {
      cli::catch_signals();
      serve_remote_tasks(*launch.cluster, &cli::interrupt_flag());
      return cli::kAnswered;
    }
    const int status = status_of([&] {
      const int answered = cli::run_command_line(arguments, launch);
      cli::finish_printing();
      return answered;
    });
    if (launch.cluster) launch.cluster->dismiss();
    return status;
  });
}
