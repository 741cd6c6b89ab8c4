#pragma once

#include "protocol/messages.h"

/// Requests for consoles and forwarded ports. A stream is read by asking, so a flood goes no faster than its
/// reader.
namespace sortie::protocol {

struct StreamId {
    int stream = 0;
};

struct OpenShell {
    static constexpr const char *kind = "open-shell";
    using Reply = StreamId;
    std::string jobId;   ///< Starts in this job's folder, with its environment. Empty for the home folder.
    std::string command; ///< Empty for an interactive shell.
    std::string term;    ///< The value of TERM. Empty for pipes instead of a terminal.
    int columns = 80;
    int rows = 24;
};

/// Connects to a port on the machine's own loopback.
struct OpenPort {
    static constexpr const char *kind = "open-port";
    using Reply = StreamId;
    int port = 0;
};

struct StreamData {
    bool isErrorOutput = false; ///< Of the body.
    bool ended = false;
    int exitCode = 0;
};

/// Answers once there is something, or after some seconds with nothing.
struct ReadStream {
    static constexpr const char *kind = "read-stream";
    using Reply = StreamData;
    int stream = 0;
};

/// Writes the body. An empty one ends the input.
struct WriteStream {
    static constexpr const char *kind = "write-stream";
    using Reply = Done;
    int stream = 0;
};

struct ResizeStream {
    static constexpr const char *kind = "resize-stream";
    using Reply = Done;
    int stream = 0;
    int columns = 0;
    int rows = 0;
};

struct CloseStream {
    static constexpr const char *kind = "close-stream";
    using Reply = Done;
    int stream = 0;
};

} // namespace sortie::protocol
