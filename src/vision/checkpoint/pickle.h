#pragma once

#include "vision/checkpoint/bytereader.h"
#include "vision/checkpoint/value.h"

#include <deque>
#include <string>

namespace sortie::vision {

/// Owns the records of pickles. Their text points into the pickles' own bytes, which must outlive it.
struct RecordPool {
    std::deque<Record> records;
    std::deque<std::string> names;
};

/// Reads one pickle of protocol 2 to 5, and leaves `input` after it.
Value readPickle(ByteReader &input, RecordPool &pool);

[[noreturn]] void refuseLargePickle();

} // namespace sortie::vision
