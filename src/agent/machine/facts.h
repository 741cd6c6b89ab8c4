#pragma once

#include "agent/job/home.h"
#include "platform/process.h"
#include "protocol/messages.h"

namespace sortie::agent {

protocol::MachineFacts describeMachine(const Home &home, const Variables &variables);

/// How many cores this process may run on; 0 if that is not known.
int allowedCpuCount();
std::uint64_t freeDiskBytes(const std::string &path);

/// The number after `name` at the start of a line of a file such as /proc/meminfo; 0 if there is none.
double procNumber(const std::string &file, std::string_view name);

} // namespace sortie::agent
