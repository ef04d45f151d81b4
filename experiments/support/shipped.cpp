#include "experiments/support/shipped.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

#include "sylver/core/errors.hpp"

namespace sylver::cli {
namespace {

std::filesystem::path& folder_of_host() {
  static std::filesystem::path folder;
  return folder;
}

}  // namespace

void set_shipped_folder(std::filesystem::path folder) { folder_of_host() = std::move(folder); }

std::filesystem::path shipped_folder() {
  namespace fs = std::filesystem;
  fs::path folder = folder_of_host();
  if (folder.empty()) {
    // A build folder has the program at its top, beside a link to the checkout's tables.
    const fs::path beside = boost::dll::program_location().parent_path();
    folder = beside / "shipped-results";
    if (!fs::exists(folder)) folder = beside / SYLVER_RESULTS_FROM_PROGRAM;
  }
  folder = fs::weakly_canonical(folder);
  if (fs::is_directory(folder)) return folder;
  throw BadInput("the tables that ship are not in " + folder.string() +
                 "; name a folder of tables");
}

}  // namespace sylver::cli
