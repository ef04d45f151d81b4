#include "experiments/bench/bench.hpp"
#include "experiments/commands/commands.hpp"
#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/platform/machine.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver::cli {

Result bench_command(Options& options, Console& console) {
  const JobSpec& spec = options.spec;
  const std::vector<std::string>& words = options.words;
  constexpr std::array<std::string_view, 2> kGames = {"simplified", "classic"};
  std::array<bool, 2> chosen = {words.empty(), words.empty() && !spec.n};
  for (const std::string& word : words) chosen[parse_choice(word, "benchmark", kGames)] = true;
  if (spec.n && !chosen[0]) throw BadInput("--n: does not apply to classic");

  const int threads = options.limits.threads.value_or(std::max(2, usable_cores()));
  const std::string_view cube_kernel = kernel_named(spec.kernel).name;
  Bench bench{
      options, console, threads, {{"processor", processor_name()}, {"kernel", cube_kernel}}};
  std::string text = fmt::format("{}, {} kernel\n", processor_name(), cube_kernel);
  if (chosen[0]) text += "\n" + bench_simplified(bench);
  if (chosen[1]) {
    const std::string_view kernel = require_kernel(shifts::available_kernels(), spec.kernel).name;
    bench.json["shift_kernel"] = kernel;
    text += "\n" + bench_classic(bench);
    text += fmt::format("\nThe shift method, {} kernel\n{}", kernel, bench_shifts(bench));
    text += fmt::format("\nThe thirds method, {} kernel\n{}", kernel, bench_thirds(bench));
  }
  return {options.json ? bench.json.dump() + "\n" : text};
}

}  // namespace sylver::cli
