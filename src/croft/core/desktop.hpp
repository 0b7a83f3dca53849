#pragma once

#include <string>

namespace croft {

/// Asks the desktop to show an address in the user's browser, and does not wait. False if it has no way to.
bool open_in_browser(const std::string& address);

/// From now on this thread, and those that it starts, give way to other programs where cores are short.
void give_way_to_others();

/// 32 hexadecimal digits from the system's source of secrets.
std::string random_token();

}  // namespace croft
