#include "models/truthmapper.h"

#include "models/tasks/task.h"

namespace sortie::models {

bool TruthMapper::hasTruth(const Image &image) const
{
    return taskOf(model().task).hasTruth(*this, image);
}

Targets TruthMapper::targetsOf(const Image &image, QSize size, bool withMasks)
{
    return hasTruth(image) ? taskOf(model().task).targetsOf(*this, image, size, withMasks) : Targets();
}

} // namespace sortie::models
