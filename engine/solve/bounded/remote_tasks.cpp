#include "sylver/solve/bounded/remote_tasks.hpp"

#include "sylver/cluster/remote_limits.hpp"

namespace sylver {

auto fields(TableAnswers& a) {
  return std::tie(a.values, a.passes, a.plan, a.resumed, a.blocks, a.cube_bytes, a.store, a.work);
}
auto fields(TableApart& table) { return std::tie(table.answers, table.seconds); }

namespace {

struct TableRequest {
  TableSpec table;
  TableQuery query;
  std::optional<int> window;
  std::string kernel;
  RemoteLimits limits;

  friend auto fields(TableRequest& o) {
    return std::tie(o.table, o.query, o.window, o.kernel, o.limits);
  }
};

struct SearchRequest {
  std::string game;
  Method method;
  int n;
  std::vector<int> moves;
  Question question;
  RemoteLimits limits;

  friend auto fields(SearchRequest& o) {
    return std::tie(o.game, o.method, o.n, o.moves, o.question, o.limits);
  }
};

}  // namespace

Budget budget_apart(Budget budget) {
  budget.memory -= std::min(budget.memory, budget.transport_memory());
  budget.cluster = nullptr;
  budget.scratch.clear();
  return budget;
}

std::string serve_table(const std::string& bytes, const Budget& own) {
  const auto request = from_message<TableRequest>(bytes);
  const auto start = Clock::now();
  try {
    TableAnswers answers = solve_table(request.table, request.query,
                                       {&kernel_or_fastest(request.kernel), request.window},
                                       budget_apart(request.limits.within(own)));
    return to_message(TableApart{std::move(answers), seconds_since(start)});
  } catch (const Stopped&) {
    return to_message(TableApart{});
  } catch (const TooLarge&) {
    return to_message(TableApart{});
  }
}

std::string serve_search(const std::string& bytes, const Budget& own) {
  const auto request = from_message<SearchRequest>(bytes);
  Answer reply;
  try {
    find_game(request.game)
        ->search(request.method, {&request.n, 1}, request.moves, request.question,
                 request.limits.within(own),
                 [&](int, Answer answer) { reply = std::move(answer); });
  } catch (const Stopped& stop) {
    reply.stop(stop);
  }
  return to_message(reply);
}

std::vector<TableApart> solve_tables_apart(std::span<const CubeTask> tasks, const Budget& budget) {
  std::vector<std::string> requests;
  for (const CubeTask& task : tasks) {
    requests.push_back(to_message(TableRequest{task.table(), task.query(), task.options().window,
                                               std::string(task.options().kernel->name),
                                               RemoteLimits::of(budget)}));
  }
  const auto own = [&](const std::string& bytes) { return serve_table(bytes, budget); };
  std::vector<TableApart> tables;
  for (auto& reply : send_out<TableApart>(budget, kTableTask, requests, own)) {
    if (reply) tables.push_back(std::move(*reply));
  }
  return tables;
}

void search_apart(const GameModel& game, Method method, std::span<const int> ns, Moves moves,
                  Question question, const Budget& budget,
                  const std::function<void(int n, Answer)>& solved) {
  const auto own = [&](const std::string& bytes) { return serve_search(bytes, budget); };
  SearchRequest request{
      std::string(game.traits().name), method, 0, {moves.begin(), moves.end()}, question};
  for (std::size_t first = 0; first < ns.size(); first += budget.ranks()) {
    request.limits = RemoteLimits::of(budget);
    std::vector<std::string> requests;
    for (std::size_t i = first; i < std::min(ns.size(), first + budget.ranks()); ++i) {
      request.n = ns[i];
      requests.push_back(to_message(request));
    }
    // The searches that ended are passed on before one that did not is reported.
    std::optional<Stopped> stop;
    const auto replies = send_out<Answer>(budget, kSearchTask, requests, own);
    for (std::size_t i = 0; i < requests.size(); ++i) {
      const Answer& answer = replies[i].value();
      if (answer.stopped()) {
        stop.emplace(answer.stop_message, answer.stop_reason);
      } else {
        solved(ns[first + i], answer);
      }
    }
    if (stop) throw Stopped(*stop);
  }
}

}  // namespace sylver
