#include "sylver/solve/serve.hpp"

#include "sylver/solve/bounded/remote_tasks.hpp"
#include "sylver/solve/classic/worker_pool.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

void serve_remote_tasks(Cluster& cluster, const std::atomic<bool>* interrupt) {
  const Budget own{.interrupt = interrupt, .cluster = &cluster};
  const auto with_own = [&own](auto run) {
    return [&own, run](const std::string& request) { return run(request, own); };
  };
  cluster.serve({{std::string(kSharedTableTask), with_own(serve_shared_table)},
                 {std::string(kTableTask), with_own(serve_table)},
                 {std::string(kSearchTask), with_own(serve_search)},
                 {std::string(kClassicTask), classic_worker(own)}});
}

}  // namespace sylver
