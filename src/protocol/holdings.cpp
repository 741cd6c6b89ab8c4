#include "protocol/holdings.h"

#include "protocol/fields.h"

#include <algorithm>
#include <array>

namespace sortie::protocol {

static constexpr std::array kindNames{"fetched",    "versions",     "jobs",   "code",   "inputs", "downloads",
                                      "workspaces", "environments", "images", "caches", "tools"};

const char *nameOf(HoldingKind kind)
{
    return kindNames.at(std::size_t(kind));
}

static void to_json(Json &json, const HoldingKind &kind)
{
    json = nameOf(kind);
}

static void from_json(const Json &json, HoldingKind &kind)
{
    const auto *name = std::ranges::find(kindNames, json.get<std::string>());
    kind = name == kindNames.end() ? HoldingKind::Tools : HoldingKind(name - kindNames.begin());
}

FIELDS(Holding, kind, project, bytes, freeableBytes)
MESSAGE(Holdings, parts, folder, diskBytes, freeDiskBytes, outputBytes)
EMPTY_MESSAGE(MeasureStorage)
MESSAGE(Cleaning, freed, left)
EMPTY_MESSAGE(CleanStorage)
MESSAGE(DroppedOutputs, bytes)
MESSAGE(DropOutputs, id)
MESSAGE(OpenUploads, latest)
MESSAGE(ReleaseUploads, upTo)

} // namespace sortie::protocol
