#include "models/tasks/task.h"

namespace sortie::models {

// Each of these is in its own file, beside this one.
const ModelTask &detectTask(), &segmentTask(), &classifyTask();

const ModelTask &taskOf(detection::Task task)
{
    using enum detection::Task;
    // clang-format off
    switch (task) {
    case Detect: return detectTask();
    case Segment: return segmentTask();
    case Classify: return classifyTask();
    }
    // clang-format on
    return detectTask();
}

} // namespace sortie::models
