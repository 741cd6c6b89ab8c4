#include "agent/job/ending.h"

#include "base/phrase.h"
#include "base/textutil.h"

#include <algorithm>
#include <csignal>

namespace sortie::agent {

namespace {

struct Symptom {
    std::vector<std::string_view> signs;
    EndReason reason;
    const char *explanation;
};

const std::vector<Symptom> &symptoms()
{
    static const std::vector<Symptom> known{
        // First, since every later call to the GPU fails too, some of them as if memory had run out.
        {{"device-side assert triggered", "cudaErrorAssert", "CUDA_ERROR_ASSERT", "], thread: ["},
         EndReason::CudaAssert,
         fixedPhrase("a device-side assert stopped it on the GPU, most often for a label or an index that is "
                     "out of range. Check the labels against the number of classes. To find the line, set "
                     "CUDA_LAUNCH_BLOCKING to 1 in the spec's env.")},
        {{"CUDA out of memory", "CUDA error: out of memory", "CUBLAS_STATUS_ALLOC_FAILED",
          "CUDNN_STATUS_ALLOC_FAILED", "cudaErrorMemoryAllocation", "Cuda failure 2 'out of memory'",
          "OOM when allocating tensor", "RESOURCE_EXHAUSTED: Out of memory"},
         EndReason::CudaOutOfMemory,
         fixedPhrase("the GPU ran out of memory. Lower the batch size or the image size, use mixed "
                     "precision, or choose a GPU with more memory.")},
        {{"No space left on device", "Disk quota exceeded", "PytorchStreamWriter failed writing"},
         EndReason::DiskFull,
         fixedPhrase(
             "the machine's disk is full. Free some space there, and run it again. \"sortie storage TARGET\" "
             "shows what Sortie holds on it.")},
        {{"NVIDIA driver on your system is too old", "CUDA driver version is insufficient",
          "provided PTX was compiled with an unsupported toolchain"},
         EndReason::DriverTooOld,
         fixedPhrase("the machine's NVIDIA driver is too old for this CUDA build. Update the driver, or "
                     "install a PyTorch built for an older CUDA.")},
        {{"no kernel image is available for execution"},
         EndReason::GpuUnsupported,
         fixedPhrase("this CUDA build has no code for the machine's GPU. Install a PyTorch that supports "
                     "it, or choose another GPU.")},
        {{"Found no NVIDIA driver", "No CUDA GPUs are available", "Torch not compiled with CUDA enabled",
          "Invalid CUDA 'device="},
         EndReason::NoGpu,
         fixedPhrase("it asked for a GPU and found none. Choose a machine with one and a CUDA build of "
                     "PyTorch, or train on the CPU.")},
        {{"Loss became infinite or NaN"},
         EndReason::NanLoss,
         fixedPhrase("the loss became NaN. Lower the learning rate, and check the data for bad labels.")},
    };
    return known;
}

Message stepTitle(const std::string &step)
{
    return step == "environment" ? phrase("Building the environment")
           : step == "clone"     ? phrase("Cloning the repository")
           : step == "image"     ? phrase("Pulling the image")
                                 : phrase("The %1 step", step);
}

} // namespace

Ending endingFor(const Error &error)
{
    return {.reason = error.code == ErrorCode::DiskFull ? EndReason::DiskFull : EndReason::StagingFailed,
            .message = error.message,
            .detail = error.detail};
}

Ending diagnose(const std::string &step, int exitCode, std::string_view output, bool memoryRanOut)
{
    const Message title = stepTitle(step);
    const auto failure = [&](const Reason &reason, const Message &message) {
        return Ending{.reason = reason,
                      .message = step == "test"
                                     ? message + " " +
                                           phrase("The job's files are kept, but it makes no model version.")
                                     : message,
                      .detail = lastLines(output, 8),
                      .exitCode = exitCode};
    };
    // The report of torchrun, and the stack of a process that aborts, come after the cause.
    const std::string last = lastLines(output, 60);
    const std::string end =
        contains(last, "ChildFailedError") || contains(last, "frame #") ? lastLines(output, 400) : last;
    for (const Symptom &symptom : symptoms()) {
        if (std::ranges::any_of(symptom.signs, [&](std::string_view sign) { return contains(end, sign); }))
            return failure(symptom.reason, phrase("%L1 failed: %L2", title, phrase(symptom.explanation)));
    }
    const bool killed = exitCode == 128 + SIGKILL || contains(end, "killed by signal: Killed") ||
                        contains(end, "Signal 9 (SIGKILL)");
    const Message lessMemory =
        " " +
        phrase(
            "Use fewer data-loader workers, do not cache the dataset in memory, or choose a machine with more.");
    if (killed && memoryRanOut)
        return failure(EndReason::OutOfMemory,
                       phrase("%L1 failed: the machine ran out of memory and killed it.", title) +
                           lessMemory);
    if (killed)
        return failure(
            EndReason::Killed,
            phrase("%L1 failed: something killed it, most often for using too much memory.", title) +
                lessMemory);
    if (step == "clone" &&
        (contains(end, "could not read Username") || contains(end, "Authentication failed")))
        return failure(
            EndReason::CloneFailed,
            phrase("%L1 failed: it is private, or does not exist. Check project.url, or add a login for its "
                   "server in Settings or with \"sortie login add git\".",
                   title));
    const Reason stepFailed(step + "_failed");
    if (std::ranges::any_of(std::array{"^M: bad interpreter", "required file not found", "\\r'", "\\r’"},
                            [&](const char *sign) { return contains(lastLines(output, 3), sign); }) &&
        (exitCode == 126 || exitCode == 127))
        return failure(stepFailed,
                       phrase("%L1 failed: the script in its last lines has Windows line ends, or names an "
                              "interpreter that is not installed. Save it with LF line ends, and check its "
                              "first line.",
                              title));
    if (exitCode == 127)
        return failure(
            stepFailed,
            phrase(
                "%L1 failed: a command was not found. Check its spelling, or install it in the spec's environment or setup.",
                title));
    return failure(
        stepFailed,
        phrase("%L1 failed with exit status %2. Correct what its last lines report, and launch again.", title,
               exitCode));
}

} // namespace sortie::agent
