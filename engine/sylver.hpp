// The library's public headers. docs/library.md is the guide.
#pragma once

#include "sylver/explore/kept_tablebase.hpp"  // A table that is solved once and kept.
#include "sylver/explore/positions.hpp"       // Listing and counting the positions of a table.
#include "sylver/games/game.hpp"              // What a new game has to supply.
#include "sylver/proof/certificate.hpp"       // What GameKind::prove() returns.
#include "sylver/search/parallel_search.hpp"  // Solves any Game.
#include "sylver/search/plain_search.hpp"     // The definition, to check against.
#include "sylver/semigroup/numerical.hpp"     // Gaps, Apéry sets and type.
#include "sylver/solve/explorer.hpp"          // Any game, a move at a time.
#include "sylver/solve/job.hpp"               // solve() and Job, for any of the five games.
#include "sylver/solve/step_report.hpp"       // What a JobObserver hears of a table.
#include "sylver/solve/subgame.hpp"           // What GameKind::subgame() returns.
