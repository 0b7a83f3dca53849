#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace croft {

/// Asks the desktop to show an address in the user's browser, and does not wait. False if it has no way to.
bool open_in_browser(const std::string& address);

/// From now on this thread, and those that it starts, give way to other programs where cores are short.
void give_way_to_others();

/// Empty if it is not set.
std::string environment_variable(const char* name);

/// Where the user's own settings for Croft are, or an empty path if the system does not say.
std::filesystem::path user_settings_folder();

bool standard_error_is_a_terminal();

/// From now on, a file that grows past the system's limit is an error like a full disk, and not the end of the process.
void survive_file_size_limit();

/// Lets a socket take a port that a server has just left, but not one that a server holds.
void allow_quick_restart(std::uintptr_t socket);

/// 32 hexadecimal digits from the system's source of secrets.
std::string random_token();

}  // namespace croft
