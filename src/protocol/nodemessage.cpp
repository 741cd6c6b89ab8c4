#include "protocol/nodemessage.h"

#include "protocol/fields.h"

namespace sortie::protocol {

// messagefields.cpp has the status's fields, and keeps its converters to itself.
extern template std::string toJson(const JobStatus &);
extern template Result<JobStatus> fromJson(std::string_view);

static void to_json(Json &json, const NodeStatus &status)
{
    json = toJson<JobStatus>(status);
}

static void from_json(const Json &json, NodeStatus &status)
{
    status = {fromJson<JobStatus>(json.get<std::string>()).valueOr({})};
}

// clang-format off
FIELDS(NodeFacts, name, role, address)
MESSAGE(NodeMessage, kind, job, token, rank, ports, nodes, status, isEcho)
MESSAGE(MeetingPlace, addresses, port)
// clang-format on

} // namespace sortie::protocol
