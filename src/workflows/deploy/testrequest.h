#pragma once

#include "base/result.h"

#include <QString>

#include <stop_token>

namespace sortie::core {

/// A request that the user makes by hand, to see a deployment work.
struct TestRequest {
    enum class Body { Image, Text, Json, None };

    QString address; ///< "http://127.0.0.1:8000".
    QString path;
    Body body = Body::None;
    QString content; ///< The image's file, or the text.

    /// Whatever `path` holds, it stays below `address`.
    [[nodiscard]] QString url() const;
    /// The same request, for a POSIX shell.
    [[nodiscard]] QString curlLine() const;
};

struct TestAnswer {
    int status = 0;
    QByteArray body;
    double seconds = 0;

    /// JSON is indented, and a long or binary body is only summed up.
    [[nodiscard]] QString text() const;
};

/// Sends it once. An answer with any status is a success.
Result<TestAnswer> send(const TestRequest &request, const std::stop_token &stop);

} // namespace sortie::core
