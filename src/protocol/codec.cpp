#include "protocol/codec.h"

#include "protocol/streams.h"

#include <nlohmann/json.hpp>

using Json = nlohmann::json;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRITE_FIELD(name) json[#name] = value.name;
#define READ_FIELD(name) readField(json, #name, value.name);
#define FIELDS(Type, ...)                                                                                    \
    static void to_json(Json &json, const Type &value)                                                       \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(WRITE_FIELD, __VA_ARGS__))                                  \
    }                                                                                                        \
    static void from_json(const Json &json, Type &value)                                                     \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(READ_FIELD, __VA_ARGS__))                                   \
    }
#define INSTANTIATE(Type)                                                                                    \
    template std::string toJson(const Type &);                                                               \
    template Result<Type> fromJson(std::string_view);
#define MESSAGE(Type, ...) FIELDS(Type, __VA_ARGS__) INSTANTIATE(Type)
#define EMPTY_MESSAGE(Type)                                                                                  \
    static void to_json(Json &json, const Type &)                                                            \
    {                                                                                                        \
        json = Json::object();                                                                               \
    }                                                                                                        \
    static void from_json(const Json &, Type &) {}                                                           \
    INSTANTIATE(Type)
// NOLINTEND(bugprone-macro-parentheses)

namespace sortie {

template <typename T>
static void readField(const Json &json, const char *name, T &value)
{
    if (const auto field = json.find(name); field != json.end())
        field->get_to(value);
}

static void to_json(Json &json, const Digest &digest)
{
    json = digest.hex();
}

static void from_json(const Json &json, Digest &digest)
{
    digest = Digest::fromHex(json.get_ref<const std::string &>());
}

FIELDS(Error, code, message, detail)

} // namespace sortie

namespace sortie::protocol {

template <typename Message>
std::string toJson(const Message &message)
{
    // A job's output need not be valid UTF-8, and its last lines go into messages.
    return Json(message).dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Message>
Result<Message> fromJson(std::string_view json)
{
    try {
        const Json parsed = Json::parse(json);
        if (!parsed.is_object())
            return Error{ErrorCode::Failed, "A message of Sortie's own is damaged."};
        return parsed.get<Message>();
    } catch (const Json::exception &failure) {
        return Error{ErrorCode::Failed, "A message of Sortie's own is damaged.", failure.what()};
    }
}

static void to_json(Json &json, const JobState &state)
{
    json = nameOf(state);
}

static void from_json(const Json &json, JobState &state)
{
    for (state = JobState::Uploading; state < JobState::Cancelled && json != nameOf(state);)
        state = JobState(int(state) + 1);
}

// clang-format off
FIELDS(NoticeRequest, recipient, mailOnSuccess, mailOnFailure, webhook)
FIELDS(MailServer, host, port, security, user, password, from)
MESSAGE(NoticeDelivery, mail, roots, machineName)
MESSAGE(Notice, event, id, name, target, reason, message, detail, seconds, text, content)
FIELDS(EnvironmentRequest, kind, file)
FIELDS(InputRequest, source, to, store, manifest, file)
FIELDS(StepRequest, name, lines, creates, cacheKey)
MESSAGE(JobRequest, version, id, name, store, manifest, gitUrl, gitRef, environment, inputs, params, variables,
        secretNames, steps, outputs, gpuCount, maxHours, notices)
FIELDS(StepStatus, name, startedAt, endedAt, exitCode, skipped)
FIELDS(Alarm, kind, message, at)
MESSAGE(JobStatus, version, state, reason, message, detail, exitCode, startedAt, endedAt, folder, steps, alarms,
        progress, expectedEnd, gpus, driverVersion, cudaVersion, outputCount, outputBytes, warnings)

MESSAGE(Failure, error)
EMPTY_MESSAGE(Done)
FIELDS(Gpu, index, uuid, name, memoryMib, usedMib, usePercent, celsius, watts, busy)
MESSAGE(MachineFacts, system, folder, cpus, memoryBytes, freeDiskBytes, gpus, driverVersion, cudaVersion, gpuProblem)
EMPTY_MESSAGE(Describe)
MESSAGE(EnvironmentState, ready, needsInstaller)
MESSAGE(CheckEnvironment, environmentKind, key)
MESSAGE(Missing, manifest, begun, freeDiskBytes)
MESSAGE(FindMissing, store, manifest)
MESSAGE(PutPack, store)
MESSAGE(PutChunk, store, digest, offset, size)
MESSAGE(AdoptInstaller, digest)
MESSAGE(StartJob, job, secrets, delivery)
MESSAGE(NoticeProblems, problems)
MESSAGE(TryNotices, request, delivery, send)
MESSAGE(JobNews, status, statusDigest, sizes, more)
MESSAGE(FollowJob, id, statusDigest, offsets, statusOnly)
MESSAGE(CancelJob, id)
MESSAGE(RemoveJob, id)
MESSAGE(ListOutputs, id)
MESSAGE(ListFolder, id)
MESSAGE(FileFacts, size, digest)
MESSAGE(DigestFile, id)
MESSAGE(ReadFile, id, isOutput, offset)

MESSAGE(StreamId, stream)
MESSAGE(OpenShell, jobId, command, term, columns, rows)
MESSAGE(OpenPort, port)
MESSAGE(StreamData, isErrorOutput, ended, exitCode)
MESSAGE(ReadStream, stream)
MESSAGE(WriteStream, stream)
MESSAGE(ResizeStream, stream, columns, rows)
MESSAGE(CloseStream, stream)
// clang-format on

} // namespace sortie::protocol
