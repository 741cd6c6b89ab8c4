#pragma once

#include "detection/messages.h"
#include "platform/fd.h"

#include <sys/types.h>

namespace sortie::test {

/// A sortie-infer child, spoken to one request at a time.
class InferProcess {
public:
    explicit InferProcess(const std::string &program);
    InferProcess(const InferProcess &) = delete;
    InferProcess &operator=(const InferProcess &) = delete;
    ~InferProcess();

    Result<detection::ModelInfo> load(const detection::LoadRequest &request);
    Result<detection::Prediction> predict(const detection::PredictRequest &request);
    /// Empty if the worker went away.
    std::vector<detection::Reply> predictMany(const detection::PredictManyRequest &request);

private:
    template <typename Answer>
    Result<Answer> ask(const detection::Request &request);

    Fd m_socket;
    pid_t m_pid = -1;
};

} // namespace sortie::test
