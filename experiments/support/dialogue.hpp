// Questions put to a person on standard input and output, and what is said to them.
#pragma once

#include <string>
#include <string_view>

namespace sylver::cli {

/// The person has asked to stop, or the input has ended.
struct Quit {};

/// Gives the reply, trimmed, or throws Quit. A secret one is not shown as it is typed.
std::string ask(std::string_view prompt, bool secret = false);
void say(std::string_view line);

}  // namespace sylver::cli
