#include "experiments/support/console.hpp"
#include "sylver/results/data_table.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

TEST_CASE("output: an aligned table leaves out empty columns") {
  const DataTable grid{{"n", "nim", "winner"}, {{9, Cell(), "B"}, {10, "", "A"}}};
  CHECK(grid.aligned() == " n  winner\n 9  B\n10  A\n");
  CHECK(grid.csv() == "n,nim,winner\n9,,B\n10,,A\n");
}

TEST_CASE("output: progress shows the rate, the memory and the time left") {
  const cli::Status status{"winners to n = 70", 0.5, 5e9, kGiB, 20, 30};
  CHECK(cli::status_line(status, 100) ==
        "winners to n = 70 [######......] 50%, 5.0 billion/s, 1.0 GiB, 30.0 s left");
  CHECK(cli::status_line(status, std::nullopt) ==
        "winners to n = 70: 50%, 5.0 billion positions/s, 1.0 GiB, 30.0 s left");
  CHECK(cli::status_line(status, 40).size() < 40);
}

}  // namespace
}  // namespace sylver::test
