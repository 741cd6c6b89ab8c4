#include "agent/advice/advice.h"

#include "base/phrase.h"
#include "base/units.h"

#include <algorithm>
#include <cmath>

namespace sortie::agent {

using namespace protocol;

namespace {

std::string percent(double fraction)
{
    return std::to_string(std::lround(100 * fraction)) + "%";
}

std::string withTenths(double number)
{
    const long tenths = std::lround(10 * number);
    return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10));
}

std::string sizeOf(double mebibytes)
{
    return formatBytes(std::uint64_t(mebibytes) * mebibyte);
}

Message faultOf(const Usage &usage)
{
    for (const auto &[index, gpu] : usage.gpus) {
        if (gpu.uncorrectedErrors <= 0 && gpu.xid == 0)
            continue;
        return (gpu.uncorrectedErrors > 0
                    ? phrase("GPU %1 is faulty: its count of uncorrected memory errors is %2.", index,
                             std::lround(gpu.uncorrectedErrors))
                    : phrase("GPU %1 is faulty: its driver logged the error Xid %2.", index, gpu.xid)) +
               " " +
               phrase(
                   "Results may be wrong. Run the job on another GPU, and have this one reset or replaced.");
    }
    return {};
}

Message throttlingOf(const Usage &usage, double timeout)
{
    constexpr double longSeconds = 600; // However long the job had run well before.
    for (const auto &[index, gpu] : usage.gpus) {
        if (gpu.slowedSeconds < std::max(timeout, std::min(gpu.busySeconds / 4, longSeconds)))
            continue;
        const GpuHealth &health = gpu.slowed.health;
        const Message time = formatDuration(gpu.slowedSeconds);
        const Message finding = health.megahertz > 0 && health.fullMegahertz > 0
                                    ? phrase("GPU %1 was throttled for %L2, to %3 of %4 MHz.", index, time,
                                             std::lround(health.megahertz), std::lround(health.fullMegahertz))
                                    : phrase("GPU %1 was slowed down for %L2.", index, time);
        if (health.slowdown == Slowdown::LoweredLimit)
            return finding + " " +
                   phrase("Its power limit is set to %1 of %2 W. Raise that with \"nvidia-smi -pl\", or use "
                          "another machine.",
                          std::lround(health.limitWatts), std::lround(health.defaultWatts));
        return finding + " " +
               (health.slowdown == Slowdown::Heat
                    ? phrase("It is too hot. Check the machine's fans and airflow, or use another machine.")
                    : phrase(
                          "Its hardware is protecting itself. Check the machine's power supply and cooling, "
                          "or use another machine."));
    }
    return {};
}

Message cpuWorkOf(const Usage &usage, double timeout, bool hasEnded)
{
    // A job that has put its model on the GPU is more likely to be indexing its dataset.
    constexpr double modelMib = 256;
    const bool mayBeStarting = !hasEnded && usage.peakMib(usage.fullest()) >= modelMib;
    if (usage.cpuOnlySeconds < std::max((mayBeStarting ? 10 : 1) * timeout, usage.run.seconds / 2) ||
        usage.working.seconds > std::min(usage.run.seconds / 20, timeout))
        return {};
    return phrase("The job computed on the CPU for %L1 while its GPU did nothing.",
                  formatDuration(usage.cpuOnlySeconds)) +
           " " +
           phrase(
               "Check that PyTorch is a CUDA build and that the model is moved to the GPU. If the job needs "
               "no GPU, set resources.accelerators to none.");
}

Message unusedGpusOf(const Usage &usage)
{
    const auto used = std::ranges::count_if(
        usage.gpus, [&](const auto &entry) { return entry.second.busySeconds > usage.working.seconds / 20; });
    if (used == std::ssize(usage.gpus))
        return {};
    return phrase("The job holds %1 GPUs and uses %2. Start a process for each, as torchrun does, or lower "
                  "n_accelerators.",
                  usage.gpus.size(), used);
}

Message dataWaitOf(const Usage &usage)
{
    const Period &working = usage.working;
    const double use = working.mean(working.gpuPercent) / 100;
    if (use >= 0.5)
        return {};
    const Message finding =
        phrase("The GPU is busy only %1 of the time, and waits for data.", percent(use)) + " ";
    const double cores = working.mean(working.busyCores);
    if (const double disk = working.mean(working.diskSeconds);
        disk >= 0.3 && working.mean(working.diskWaiters) >= cores / 2)
        return finding + phrase("The job waits for the disk %1 of the time. Put the dataset on a local SSD, "
                                "cache it in memory, or pack small files into large ones.",
                                percent(disk));
    if (cores >= 0.8 * usage.allowedCores)
        return finding + phrase("Loading takes %1 of the job's %2 CPU cores. Resize or decode the data "
                                "beforehand, augment on the GPU, or ask for more cores.",
                                withTenths(cores), withTenths(usage.allowedCores));
    if (cores >= 0.5)
        return finding + phrase("The job uses only %1 of its %2 CPU cores. Raise the data loader's workers "
                                "(num_workers), or the batch size.",
                                withTenths(cores), withTenths(usage.allowedCores));
    return finding +
           phrase("The CPU is nearly idle too, so the data may be coming over a network. Copy it to "
                  "the machine first, or raise the data loader's workers (num_workers).");
}

Message unusedMemoryOf(const Usage &usage)
{
    constexpr double worthUsingMib = 8192;
    const GpuUsage gpu = usage.fullest();
    const double peak = usage.peakMib(gpu);
    // What other programs hold is not there for the job to use.
    const double free = gpu.memoryMib - std::max(peak, gpu.peakCardMib);
    if (peak <= 0 || peak >= gpu.memoryMib / 5 || free < std::max(worthUsingMib, gpu.memoryMib / 2))
        return {};
    return phrase("The job uses at most %1 of its GPU's %2 of memory. Raise the batch size, choose a smaller "
                  "GPU, or let jobs share this one with n_accelerators: 0.25.",
                  sizeOf(peak), sizeOf(gpu.memoryMib));
}

Message remedyForSetup(const std::string &step, const Message &time)
{
    if (step.empty())
        return phrase("Starting the machine and uploading took %L1. Launch the next job before autostop "
                      "releases the machine, or do more in each job.",
                      time);
    if (step == "image")
        return phrase(
            "Pulling the image took %L1. Choose a smaller one, or launch the next job before autostop "
            "releases the machine.",
            time);
    if (step == "setup")
        return phrase("The setup step took %L1, and runs for every job. Move its installs to the spec's "
                      "environment or an image, and its downloads to prepare.",
                      time);
    return phrase(
        "The %1 step took %L2. Keep its result with resources.persistent_disk, or launch the next job "
        "before autostop releases the machine.",
        step, time);
}

} // namespace

std::vector<Advice> adviceOnUsage(const Usage &usage, double timeout, bool hasEnded)
{
    std::vector<Advice> advice{{"gpu_faulty", faultOf(usage)},
                               {"on_cpu", cpuWorkOf(usage, timeout, hasEnded)},
                               {"throttled", throttlingOf(usage, timeout)}};
    // A job that took a share knows that it cannot fill a card.
    if (usage.isWhole && usage.working.seconds >= timeout) {
        advice.push_back({"gpus_unused", unusedGpusOf(usage)});
        advice.push_back({"data_bound", dataWaitOf(usage)});
        advice.push_back({"memory_unused", unusedMemoryOf(usage)});
    }
    std::erase_if(advice, [](const Advice &entry) { return entry.message.empty(); });
    return advice;
}

std::optional<Advice> adviceOnSetup(const Billing &billing, const JobStatus &status, double timeout)
{
    const auto run = std::ranges::find(status.steps, "run", &StepStatus::name);
    if (billing.hourlyPrice <= 0 || billing.paidFrom <= 0 || status.state != JobState::Succeeded ||
        run == status.steps.end())
        return std::nullopt;
    // Summed by steps, since a wait for another job is no set-up.
    double setup = std::max(0.0, status.startedAt - billing.paidFrom);
    std::pair<double, std::string> longest{setup, ""};
    for (auto step = status.steps.begin(); step != run; ++step) {
        const double seconds = std::max(0.0, step->endedAt - step->startedAt);
        setup += seconds;
        longest = std::max(longest, std::pair(seconds, step->name));
    }
    const double paid = status.endedAt - std::min(billing.paidFrom, status.startedAt);
    if (setup < std::max(timeout, paid / 4))
        return std::nullopt;
    return Advice{"slow_setup", phrase("Set-up took %1 of the paid time: %L2 of %L3.", percent(setup / paid),
                                       formatDuration(setup), formatDuration(paid)) +
                                    " " + remedyForSetup(longest.second, formatDuration(longest.first))};
}

} // namespace sortie::agent
