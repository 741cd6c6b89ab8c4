#pragma once

#include "protocol/job.h"
#include "spec/jobspec.h"

/// The part of a request that is about its data.
namespace sortie::core {

/// Starts the source of an input that is an earlier job's output, until the launch has fetched that.
inline constexpr std::string_view jobPrefix = "job:";
/// The name of a prepare step that the launch runs on this computer. No machine is sent it.
inline constexpr std::string_view localPrepareStep = "local-prepare";

/// Adds the inputs, the outputs and the uploads to a request that has its steps. `folder` is the project's.
Result<void> addTransfers(protocol::JobRequest &request, const spec::JobSpec &spec, const QString &folder,
                          const spec::ParamValues &params);

/// Null if the request has none.
const protocol::StepRequest *localPrepareOf(const protocol::JobRequest &request);

/// Whether the input's files come from this computer, and are here already.
bool isAtHand(const protocol::InputRequest &input, const protocol::JobRequest &request);

/// An absolute path for one that may start with "~" or be relative to the project's folder.
QString onThisComputer(const QString &path, const QString &folder);

/// A folder name for the machine, such as "inputs/coco-1f2e3d4c".
std::string storeName(const char *kind, const QString &path);

/// `key` names the setting in an error.
Result<std::string> pathInWorkspace(const QString &key, const QString &path);

} // namespace sortie::core
